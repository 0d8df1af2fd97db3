import type { Analysis } from '../core/analysis/analysis';
import { CLUSTER_NAME_LABEL } from '../core/graph/impliedReferences';
import { CLUSTER } from '../core/kube/kinds';
import type { KubeObject } from '../core/kube/object';
import { sortedBy } from '../core/util/collections';
import { matcherOf } from './query';
import type { ClusterChoices, FilterView } from './types';

const LISTED_CLUSTERS = 50;

export interface ClusterFilter {
  view: FilterView;
  shown: ReadonlySet<KubeObject>;
}

const isInPlan = (cluster: KubeObject, { assignment: { move } }: Analysis): boolean =>
  move?.discovery.inScope(cluster) ?? true;

/** The Cluster, the objects labelled with its name, and all that those own. Undefined if it is out of scope. */
export function clusterFilterOf(clusterId: string, analysis: Analysis): ClusterFilter | undefined {
  const { inventory } = analysis.input;
  const cluster = inventory.withId(clusterId);
  if (!cluster || !isInPlan(cluster, analysis)) return undefined;
  const { name, namespace } = cluster;
  const labelled = inventory.objects.filter(
    (object) => object.labels[CLUSTER_NAME_LABEL] === name && (object.namespace === namespace || !object.namespace),
  );
  const shown = new Set([cluster, ...labelled]);
  // The loop also visits the objects that it adds.
  for (const owner of shown) {
    for (const { to, type } of analysis.dependents().get(owner) ?? []) if (type !== 'reference') shown.add(to);
  }
  // Count only objects with cards, which CRDs and Providers lack under move lanes.
  const onCards = analysis.planned.concat(analysis.excluded.objects);
  const count = onCards.filter((object) => shown.has(object)).length;
  const firstExcluded = analysis.excluded.objects[0]?.id;
  return { shown, view: { name, namespace, shown: count, hidden: onCards.length - count, firstExcluded } };
}

/** The first few Clusters that match. Short names come first, so that a name typed in full is always among them. */
export function clusterChoices(analysis: Analysis, query: string): ClusterChoices {
  const matches = matcherOf(query);
  const found = analysis.input.inventory
    .ofKind(CLUSTER)
    .filter((cluster) => isInPlan(cluster, analysis) && (matches?.(cluster) ?? true));
  const sorted = sortedBy(found, ({ name, namespace }) => `${name} ${namespace}`);
  if (matches) sorted.sort((a, b) => a.name.length - b.name.length);
  return {
    clusters: sorted.slice(0, LISTED_CLUSTERS).map(({ id, name, namespace }) => ({ id, name, namespace })),
    total: found.length,
  };
}
