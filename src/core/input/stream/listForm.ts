import type { Json } from '../../util/json';
import type { ReadStep } from '../steps';

/** The file is not one sound List as kubectl prints it, so it is left to the general reader. */
export class Irregular extends Error {}

/** How a List is written, as far as its first chunk shows. */
export interface ListForm {
  isJson: boolean;
  /** The text before the first item. */
  head: string;
  /** What each item's first line starts with, and no other line. */
  opening: string;
  /** Whether any other line that is no more indented may start with this character. */
  mayStand(first: string): boolean;
  /** The step that parses a stretch, which is cut into `items`, and hands a value for each to `keep`. */
  stepFor(stretch: string, items: readonly string[], keep: (values: Json[]) => void): ReadStep;
  /** The last stretch, from the text after the last cut. Throws `Irregular` unless the List ends properly. */
  lastStretch(rest: string): string;
}
