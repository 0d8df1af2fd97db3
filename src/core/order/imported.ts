import type { OrderFile } from './kindOrder';

export interface ImportedOrder {
  order: OrderFile;
  /** The format that the text was read as. */
  format: string;
  /** Says where the result differs from the text. */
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
