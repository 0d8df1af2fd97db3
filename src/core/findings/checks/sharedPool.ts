import { say } from '../../util/prose';
import { ofMove } from '../context';
import type { Finding } from '../finding';

/** An address pool knows what is taken only from the addresses in its own cluster. */
export const sharedPool = ofMove(({ kept, groups }) =>
  [...kept]
    .filter(
      ([object, { because }]) =>
        because === 'other-clusters' &&
        groups.has(object) &&
        /^ipam\./.test(object.group) &&
        object.kind.endsWith('Pool'),
    )
    .map(
      ([object]): Finding => ({
        code: 'shared-pool',
        severity: 'warning',
        object,
        related: [],
        chain: [],
        cause: 'shared pool',
        title: say`An address pool will be in both clusters`,
        message: say`Both clusters may hand out the same address of ${object}. Clusters that stay use it too, so it is copied, and each copy knows only of its own cluster's addresses.`,
        advice: say`Move all its Clusters together, or give the two copies ranges that do not overlap.`,
      }),
    ),
);
