import { CLUSTER } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { append, sortedBy } from '../util/collections';
import type { Link } from './link';
import type { Reference } from './reference';

/** The owners that controllers will set once these manifests are applied, from the table's `owner` column. */
export function predictOwners(references: readonly Reference[]): Map<KubeObject, Link[]> {
  const clusters = new Map<KubeObject, KubeObject>();
  for (const { from, to, rule } of references) {
    if (to?.groupKind === CLUSTER && rule?.owner === 'target') clusters.set(from, to);
    if (to && from.groupKind === CLUSTER && rule?.owner === 'referrer') clusters.set(to, from);
  }
  const owners = new Map<KubeObject, Link[]>();
  const pairs = new Set<string>();
  // Sorted, so that the evidence does not depend on the order of the input.
  for (const { from, to, rule, path } of sortedBy(references, ({ from }) => from.id)) {
    if (!to || !rule?.owner) continue;
    const owned = rule.owner === 'target' ? from : to;
    const owner = { target: to, referrer: from, cluster: clusters.get(from) }[rule.owner];
    const pair = `${owned.index}/${owner?.index}`;
    if (!owner || owner === owned || pairs.has(pair)) continue;
    pairs.add(pair);
    append(owners, owned, { to: owner, type: 'predicted', evidence: `${path} of ${from.kind} ${from.name}` });
  }
  return owners;
}
