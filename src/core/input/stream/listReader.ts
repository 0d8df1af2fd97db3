import type { Located } from '../documentCollector';
import type { Step } from '../steps';

export const NEWLINE = 0x0a;

/** The file is not one sound List as kubectl prints it, so it is left to the general reader. */
export class Irregular extends Error {}

/** Reads a List a stretch at a time. Either method may throw `Irregular`, and so may the steps. */
export interface ListReader {
  readonly isJson: boolean;
  /** It has `{{`. */
  readonly hasActions: boolean;
  /** The objects of the steps that have been taken. */
  readonly items: readonly Located[];
  /** The bytes are only lent. What it has not used of them is offered again, with more. */
  add(bytes: Uint8Array): { used: number; steps: Step[] };
  /** Takes the last bytes, once every step has been taken. */
  finish(bytes: Uint8Array): Located[];
}
