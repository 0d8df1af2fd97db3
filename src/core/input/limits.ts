export const MAX_BYTES = 500_000_000;
export const MAX_OBJECTS = 250_000;

export const TOO_LARGE = 'the input would pass the limit of 500 MB after unpacking';
export const TOO_MANY = 'the input would pass the limit of 250,000 objects';

/** Ends the reading of one file at once. The message is the cause. */
export class OverLimit extends Error {}

/** Follows the parsing of one text. */
export interface Meter {
  /** How many more objects may be read. */
  room: number;
  /** Called now and then, with the share of the text that is done. */
  onProgress?(share: number, objects: number): void;
}
