import { CLUSTER_NAME_LABEL } from '../graph/impliedReferences';
import { loadedAmong } from '../graph/link';
import { CLUSTER } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import type { Observed } from './request';

/** The Clusters outside a wave. Their parts, known by the cluster-name label, are left out of its later readings. */
export interface Bystanders {
  namespace: string;
  clusters: readonly string[];
  /** The parts that affect the wave's plan, as they were first read. */
  kept: readonly KubeObject[];
  /** The kinds in the first reading. Other kinds that no move carries are not listed again. */
  kinds: readonly string[];
}

/** Proxies refuse much longer URLs. Clusters that do not fit in the selector are read as usual. */
const MAX_SELECTOR_BYTES = 4000;
const LABEL_VALUE = /^[a-z\d]([a-z\d.-]{0,61}[a-z\d])?$/;

const labelOf = ({ labels }: KubeObject): string | undefined => labels[CLUSTER_NAME_LABEL];

/** The `clusters` whose label is on none of `objects`, as many as fit in a selector. */
export function unrelatedClusters(clusters: readonly string[], objects: readonly KubeObject[]): string[] {
  const concerned = new Set(objects.map(labelOf));
  let bytes = 0;
  return clusters.filter((name) => {
    if (concerned.has(name) || !LABEL_VALUE.test(name)) return false;
    bytes += name.length + '%2C'.length;
    return bytes <= MAX_SELECTOR_BYTES;
  });
}

/** Takes a reading of the whole namespace. A narrowed reading plus `kept` gives the same plan. */
export function bystandersIn({ review: { context, findings } }: Observed, namespace: string): Bystanders {
  const { graph, planned } = context;
  const here = graph.inventory.objects.filter((one) => one.namespace === namespace);
  const others = here.filter((one) => one.groupKind === CLUSTER && !planned.has(one));
  const alarming = findings.filter(({ severity }) => severity !== 'note').map(({ object }) => object);
  const clusters = unrelatedClusters(
    others.map(({ name }) => name),
    [...planned.objects, ...context.lost(), ...alarming],
  );
  const names = new Set<string | undefined>(clusters);
  const isLeftOut = (one: KubeObject): boolean => one.namespace === namespace && names.has(labelOf(one));
  const clusterOf = (one: KubeObject): string | undefined => (one.groupKind === CLUSTER ? one.name : labelOf(one));
  const kept = new Set(others);
  for (const from of graph.inventory.objects) {
    // Every object needs its Namespace and its CRD, which no move takes.
    const links = graph.linksOf(from).filter(({ to }) => to.namespace || planned.has(to));
    for (const { to } of links) {
      if (isLeftOut(from) && clusterOf(from) !== clusterOf(to)) kept.add(from);
      if (isLeftOut(to) && (!isLeftOut(from) || clusterOf(from) !== clusterOf(to))) kept.add(to);
    }
  }
  for (const one of kept) for (const owner of loadedAmong(graph.ownersOf(one))) kept.add(owner);
  return { namespace, clusters, kept: [...kept].filter(isLeftOut), kinds: graph.inventory.groupKinds };
}
