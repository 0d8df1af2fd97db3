import type { KubeObject } from '../kube/object';
import type { Ownership } from './ownership';

/**
 * The group of each object that gets one, from 0: one after its last owner's.
 * As in `getMoveSequence` in mover.go, whatever never has all its owners placed gets none.
 */
export function groupByOwners(selected: Iterable<KubeObject>, ownership: Ownership): Map<KubeObject, number> {
  const groups = new Map<KubeObject, number>();
  const waitingFor = new Map<KubeObject, number>();
  for (const object of selected) {
    const owners = ownership.ownersOf(object).length;
    if (owners === 0) groups.set(object, 0);
    else waitingFor.set(object, owners);
  }
  // The map is also the queue. It fills group by group, so the owner that comes last is in the latest group.
  for (const [owner, group] of groups) {
    for (const dependent of ownership.dependentsOf(owner)) {
      const remaining = waitingFor.get(dependent);
      if (remaining === 1) groups.set(dependent, group + 1);
      if (remaining !== undefined) waitingFor.set(dependent, remaining - 1);
    }
  }
  return groups;
}
