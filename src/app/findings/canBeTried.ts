import type { Fix } from '../../view/types';

/** A fix for a live cluster can change nothing that the plan is made from. */
export function canBeTried({ change, order }: Fix): boolean {
  return order !== undefined || Object.values(change).some((part) => Object.keys(part ?? {}).length > 0);
}
