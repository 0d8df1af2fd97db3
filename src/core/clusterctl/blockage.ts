import { loadedAmong, type Owner } from '../graph/link';
import type { KubeObject } from '../kube/object';
import { sortedBy } from '../util/collections';
import { components } from '../util/components';
import type { Ownership } from './ownership';

export interface Blockage {
  /** The owner that this object waits for. */
  owner: Owner;
  /** Where the trouble starts: the skipped object whose own owner is never selected, or a member of a cycle. */
  origin: KubeObject;
  /** Set when this object is itself in a cycle. Sorted by id. */
  cycle?: readonly KubeObject[];
}

/** Why each of these selected objects gets no move group. */
export function traceBlockages(
  skipped: readonly KubeObject[],
  ownership: Ownership,
  hasGroup: (object: KubeObject) => boolean,
): Map<KubeObject, Blockage> {
  const blockages = new Map<KubeObject, Blockage>();
  const ownersOf = (object: KubeObject): KubeObject[] => loadedAmong(ownership.ownersOf(object));
  // Owners come first in this order, so their causes are known by the time their dependents ask.
  for (const component of components(skipped, ownersOf)) {
    const members = new Set(component);
    const cycle = component.length > 1 ? sortedBy(component, ({ id }) => id) : component;
    for (const object of component) {
      const owners = ownership.ownersOf(object);
      const inCycle = owners.find(({ to }) => to && members.has(to));
      const owner = inCycle ?? owners.find(({ to }) => !to || !hasGroup(to));
      if (inCycle) blockages.set(object, { owner: inCycle, origin: cycle[0] ?? object, cycle });
      else if (owner) blockages.set(object, { owner, origin: (owner.to && blockages.get(owner.to)?.origin) ?? object });
    }
  }
  return blockages;
}
