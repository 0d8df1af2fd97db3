import type { Mapping } from '../util/json';

/** `merge` is a JSON merge patch. */
export interface Patch {
  id: string;
  merge: Mapping;
}
