import type { OrderFile } from './kindOrder';

export interface ImportedOrder {
  order: OrderFile;
  /** What the text was taken for. */
  format: string;
  /** Where the result is not simply what the text says. */
  notes: string[];
  fault?: undefined;
}

export interface ImportFault {
  fault: { line: number; message: string };
}

export type Imported = ImportedOrder | ImportFault;

export function faultAt(line: number, message: string): ImportFault {
  return { fault: { line, message } };
}
