// The `notes` here are lines for standard error.

import type { RawFile } from '../input/files';
import type { Threads } from '../input/pool';
import type { KubeObject } from '../kube/object';
import { importOrder } from '../order/import';
import type { ImportFault } from '../order/imported';
import { type Settings, settingsOfFile } from '../workspace/settings';
import { type Input, readInput } from './input';
import { skippedLines } from './notes';

export interface Loaded {
  input: Input;
  notes: string[];
}

export async function loadFiles(files: readonly RawFile[], threads: Threads): Promise<Loaded> {
  const input = await readInput(files, threads);
  return { input, notes: skippedLines(input) };
}

/** `objects` help to turn Velero's resource names into kinds. */
export function readOrder(
  text: string,
  objects: readonly KubeObject[],
): ImportFault | { settings: Pick<Settings, 'order' | 'lanes'>; notes: string[]; fault?: undefined } {
  const imported = importOrder(text, objects);
  if (imported.fault) return imported;
  const { order, format, notes } = imported;
  const lacksTieBreak = format === 'Go source' && !order.tieBreak;
  return {
    settings: settingsOfFile(order),
    notes: lacksTieBreak ? [...notes, "It names no tie-break, so the preset's is used."] : notes,
  };
}
