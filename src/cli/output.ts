import { once } from 'node:events';
import { printable } from '../core/util/prose';

/** Everything but results goes to standard error. */
export function tell(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** It waits for a slow reader, or all the pieces would pile up in memory. */
export async function print(pieces: Iterable<string>): Promise<void> {
  for (const piece of pieces) if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
}
