import { type Json, listAt, textAt } from '../util/json';
import type { Manifest } from './object';

/** Cluster API keeps the conditions of its other API version beside those of the one that was read. */
export const CONDITION_ROOTS = [['status'], ['status', 'v1beta2'], ['status', 'deprecated', 'v1beta1']];

/** The status of each condition, by type. Where two lists have one type, the earlier counts. */
export function conditionsOf({ body }: Manifest): Map<string, string> {
  const all: Json[] = CONDITION_ROOTS.flatMap((root) => listAt(body, ...root, 'conditions'));
  return new Map(all.reverse().map((one) => [textAt(one, 'type'), textAt(one, 'status')]));
}
