import type { Check } from '../context';
import { findingOn } from '../finding';

/** Reports faults in the ordering annotations of kapp and cli-utils, for both applying and deleting. */
export const declaredOrder: Check = ({ assignment: { faults = [] } }) =>
  faults.map(({ isIgnored, related = [], object, ...fault }) =>
    findingOn(object, fault.missingId ? 'missing-reference' : 'order-hazard', {
      ...fault,
      severity: isIgnored ? 'warning' : 'error',
      related,
      chain: related.map((one) => [one, object] as const),
    }),
  );
