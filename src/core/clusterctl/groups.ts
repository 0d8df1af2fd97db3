import type { KubeObject } from '../kube/object';
import { ObjectMap } from '../kube/objectSet';
import type { Ownership } from './ownership';

/**
 * Gives each object its move group, from 0: one after its last owner's. As in `getMoveSequence` in mover.go, an object
 * gets no group unless all its owners do. A backup's `extras` have the first group to themselves.
 */
export function groupByOwners(
  selected: readonly KubeObject[],
  ownership: Ownership,
  extras: readonly KubeObject[],
): ObjectMap<number> {
  const groups = new ObjectMap<number>(ownership.count);
  const waitingFor = new Int32Array(ownership.count);
  for (const extra of extras) groups.set(extra, 0);
  for (const object of selected) {
    const owners = ownership.ownersOf(object).length;
    if (owners === 0 && !groups.has(object)) groups.set(object, Math.sign(extras.length));
    waitingFor[object.index] = owners;
  }
  // The map is also the queue. It fills group by group, so the owner that comes last is in the latest group.
  for (const owner of groups.objects) {
    for (const dependent of ownership.dependentsOf(owner)) {
      const remaining = waitingFor[dependent.index] ?? 0;
      if (remaining === 1) groups.set(dependent, (groups.get(owner) ?? 0) + 1);
      waitingFor[dependent.index] = remaining - 1;
    }
  }
  return groups;
}
