import type { KubeObject } from '../kube/object';
import { sortedBy } from '../util/collections';
import type { Discovery } from './discovery';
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
  reasons: Map<KubeObject, SelectionReason>;
}

/** What clusterctl means to move: `setTenants` and `getMoveNodes` in objectgraph.go, in one pass over the links. */
export function select(discovery: Discovery, ownership: Ownership, shared: Iterable<KubeObject> = []): Selected {
  const reasons = new Map<KubeObject, SelectionReason>();
  const unsorted: KubeObject[] = [];
  for (const object of discovery.seen) {
    const reason = ownReason(object, discovery, ownership);
    if (!reason) continue;
    reasons.set(object, reason);
    if (!('label' in reason) || reason.label === 'move-hierarchy') unsorted.push(object);
  }
  const roots = sortedBy(unsorted, ({ id }) => id);
  for (const [object, root] of ownership.below(roots)) {
    if (object !== root) reasons.set(object, { by: 'root', root });
  }
  for (const object of discovery.seen) {
    if (discovery.inBackup(object) && !reasons.has(object)) reasons.set(object, { by: 'backup' });
  }
  for (const object of shared) if (!reasons.has(object)) reasons.set(object, { by: 'need' });
  return { roots, reasons };
}

function ownReason(object: KubeObject, discovery: Discovery, ownership: Ownership): SelectionReason | undefined {
  const { labels } = discovery.factsOf(object.groupKind);
  const label = moveLabelOf(object);
  // A fetched object of an unlisted kind counts by its own labels only.
  if (labels !== 'unseen' && ROOT_KINDS.includes(object.groupKind)) return { by: 'kind' };
  if (label === 'move-hierarchy') return { by: 'label', label };
  if (labels === 'move-hierarchy') return { by: 'crd', label: labels };
  if (discovery.inBackup(object) && ownership.ownersOf(object).length === 0) return { by: 'backup' };
  const { from, rule } = discovery.graph.labellerOf(object) ?? {};
  if (from && rule?.addsLabel) return { by: 'controller', label: rule.addsLabel, of: from };
  if (label) return { by: 'label', label };
  return labels === 'move' ? { by: 'crd', label: labels } : undefined;
}
