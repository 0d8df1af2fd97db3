import type { Located } from '../documentCollector';
import type { Step } from '../steps';

/** The file is not one sound List as kubectl prints it, so it is left to the general reader. */
export class Irregular extends Error {}

/** Reads a List from its lines, a few at a time. Either method may throw `Irregular`, and so may the steps. */
export interface ListReader {
  /** The objects of the steps that have been taken. */
  readonly items: readonly Located[];
  /** Takes whole lines, from the first item on. */
  add(lines: string): Step[];
  /** For when every step has been taken. */
  finish(): Located[];
}

/** A reader, and the lines before the first item that it has read already. */
export interface Opening {
  head: string;
  reader: ListReader;
}
