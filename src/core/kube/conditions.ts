import { listAt, textAt, valueAt } from '../util/json';
import type { Manifest } from './object';

/** Cluster API keeps the conditions of its other API version beside those of the one that was read. */
export const CONDITION_ROOTS = [['status'], ['status', 'v1beta2'], ['status', 'deprecated', 'v1beta1']];

/** The status of each condition, by type. Where two lists have one type, the earlier counts. */
export function conditionsOf({ body }: Manifest): Map<string, string> {
  const statuses = new Map<string, string>();
  for (const root of CONDITION_ROOTS) {
    for (const condition of listAt(valueAt(body, ...root), 'conditions')) {
      const type = textAt(condition, 'type');
      if (!statuses.has(type)) statuses.set(type, textAt(condition, 'status'));
    }
  }
  return statuses;
}
