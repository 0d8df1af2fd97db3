import type { Fix } from '../../view/types';

/** Some fixes change nothing that the plan is made from, so there is nothing to preview. */
export function canBeTried({ change, order }: Fix): boolean {
  return order !== undefined || Object.values(change).some((part) => Object.keys(part ?? {}).length > 0);
}
