import type { KubeObject } from '../kube/object';
import { ObjectMap } from '../kube/objectSet';
import { sortedBy } from '../util/collections';
import type { Discovery } from './discovery';
import { isUnattached } from './extras';
import { moveLabelOf, ROOT_KINDS } from './labels';
import type { Ownership } from './ownership';

export type SelectionReason =
  | { by: 'kind' | 'backup' | 'need' }
  | { by: 'label' | 'crd'; label: 'move' | 'move-hierarchy' }
  | { by: 'controller'; label: 'move' | 'move-hierarchy'; of: KubeObject }
  | { by: 'root'; root: KubeObject };

export interface Selected {
  /** Sorted by id, so that explanations do not depend on the order of the input. */
  roots: KubeObject[];
  reasons: ObjectMap<SelectionReason>;
}

/** What clusterctl means to move: `setTenants` and `getMoveNodes` in objectgraph.go, in one pass over the links. */
export function select(discovery: Discovery, ownership: Ownership, shared: Iterable<KubeObject> = []): Selected {
  const reasons = new ObjectMap<SelectionReason>(ownership.count);
  const unsorted: KubeObject[] = [];
  for (const object of discovery.seen.objects) {
    const reason = ownReason(object, discovery, ownership);
    if (!reason) continue;
    reasons.set(object, reason);
    if (!('label' in reason) || reason.label === 'move-hierarchy') unsorted.push(object);
  }
  const roots = sortedBy(unsorted, ({ id }) => id);
  const nearest = ownership.below(roots);
  const byRoot = new Map(roots.map((root) => [root, { by: 'root', root } as const]));
  for (const object of nearest.objects.slice(roots.length)) {
    const reason = byRoot.get(nearest.get(object) ?? object);
    if (reason) reasons.set(object, reason);
  }
  for (const object of discovery.seen.objects) {
    if (discovery.inBackup(object) && !reasons.has(object)) reasons.set(object, { by: 'backup' });
  }
  for (const object of shared) if (!reasons.has(object)) reasons.set(object, { by: 'need' });
  return { roots, reasons };
}

export const isExtra = (object: KubeObject, discovery: Discovery, ownership: Ownership): boolean =>
  discovery.inBackup(object) && isUnattached(object) && ownership.ownersOf(object).length === 0;

function ownReason(object: KubeObject, discovery: Discovery, ownership: Ownership): SelectionReason | undefined {
  const { labels } = discovery.factsOf(object.groupKind);
  const label = moveLabelOf(object);
  // An object that was fetched with a class, but whose kind clusterctl does not list, counts by its own labels only.
  if (labels !== 'unseen' && ROOT_KINDS.includes(object.groupKind)) return { by: 'kind' };
  if (label === 'move-hierarchy') return { by: 'label', label };
  if (labels === 'move-hierarchy') return { by: 'crd', label: labels };
  if (discovery.inBackup(object) && ownership.ownersOf(object).length === 0) return { by: 'backup' };
  const { from, rule } = discovery.graph.labellerOf(object) ?? {};
  if (from && rule?.addsLabel) return { by: 'controller', label: rule.addsLabel, of: from };
  if (label) return { by: 'label', label };
  return labels === 'move' ? { by: 'crd', label: labels } : undefined;
}
