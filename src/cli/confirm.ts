import { createInterface } from 'node:readline';
import { printable } from '../core/util/prose';
import { tell } from './output';

/** Anything but a yes is a no, the end of the input included. */
export async function isConfirmed(question: string): Promise<boolean> {
  process.stderr.write(`${printable(question)} [y/N] `);
  const lines = createInterface({ input: process.stdin });
  const { value } = process.stdin.readableEnded ? { value: undefined } : await lines[Symbol.asyncIterator]().next();
  lines.close();
  process.stdin.destroy();
  if (!process.stdin.isTTY || value === undefined) tell('');
  return /^\s*y(es)?\s*$/i.test(value ?? '');
}
