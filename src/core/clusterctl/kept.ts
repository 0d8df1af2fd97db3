import { CLUSTER, CLUSTER_CLASS } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import type { ObjectMap } from '../kube/objectSet';
import { sortedBy } from '../util/collections';
import type { Discovery } from './discovery';
import type { Ownership } from './ownership';

export interface Kept {
  because: 'cluster-scoped' | 'foreign-class' | 'shared-class' | 'other-clusters';
  /** The object that the reason is about: the kept object itself, or one of its ancestors. */
  root: KubeObject;
}

/** What is created in the target but not deleted: `isGlobalHierarchy` and `setShouldNotDelete` in objectgraph.go. */
export function keptInSource(
  discovery: Discovery,
  ownership: Ownership,
  roots: readonly KubeObject[],
  shared: Iterable<KubeObject> = [],
): Map<KubeObject, Kept> {
  const { graph, namespace } = discovery;
  const kept = new Map(Array.from(shared, (root): [KubeObject, Kept] => [root, { because: 'other-clusters', root }]));
  const keep = (because: Kept['because'], nearest: ObjectMap<KubeObject>): void => {
    for (const object of nearest.objects) kept.set(object, { because, root: nearest.get(object) ?? object });
  };
  if (namespace !== '') {
    const classes = sortedBy(discovery.seenOfKind(CLUSTER_CLASS), ({ id }) => id);
    const isHere = (object: KubeObject): boolean => graph.namespaceOf(object) === namespace;
    const outsiders = graph.inventory.ofKind(CLUSTER).filter((cluster) => !isHere(cluster));
    const usedOutside = new Set(outsiders.map((cluster) => discovery.classOf(cluster)?.to));
    keep(
      'shared-class',
      ownership.below(
        classes.filter((one) => isHere(one) && usedOutside.has(one)),
        'not-soft',
      ),
    );
    keep(
      'foreign-class',
      ownership.below(
        classes.filter((one) => !isHere(one)),
        'not-soft',
      ),
    );
  }
  const isGlobal = (object: KubeObject): boolean => graph.inventory.isClusterScoped(object);
  keep('cluster-scoped', ownership.below(roots.filter(isGlobal)));
  for (const object of discovery.seen.objects) {
    if (isGlobal(object)) kept.set(object, { because: 'cluster-scoped', root: object });
  }
  return kept;
}
