import type { Mapping } from '../util/json';

/** A JSON merge patch for the object with this id. */
export interface Patch {
  id: string;
  merge: Mapping;
}
