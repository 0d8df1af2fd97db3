import type { Json } from '../../util/json';
import type { Layout } from '../layout';
import type { Step } from '../steps';

/** The file is not one sound List as kubectl prints it, so it is left to the general reader. */
export class Irregular extends Error {}

/** Reads a List a stretch of whole items at a time. Either method may throw `Irregular`, and so may the steps. */
export interface ListFormat {
  isJson: boolean;
  /** The text before the first item. */
  head: string;
  /** What each item's first line starts with, and no other line. */
  opening: string;
  /** The bytes are only lent. */
  stepFor(stretch: Uint8Array, keep: (stretch: Stretch) => void): Step;
  /** Takes the text from the last cut on. */
  lastStretch(rest: string): Stretch;
}

export interface Stretch {
  items: Json[];
  layout: Layout;
}
