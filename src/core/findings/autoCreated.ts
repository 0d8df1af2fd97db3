import type { Address } from '../graph/directory';
import type { Graph } from '../graph/graph';
import type { Reference } from '../graph/reference';
import { KUSTOMIZATION } from '../graph/table/addOns';
import { kindsNamedBy } from '../graph/tableReferences';
import { CLUSTER, CLUSTER_ROLE, CONFIG_MAP, NAMESPACE, ROLE, SECRET, SERVICE, SERVICE_ACCOUNT } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import type { ObjectSet } from '../kube/objectSet';
import { fitsName } from '../providers/namePattern';
import { type CheckContext, isFirm } from './context';

/** Objects that every cluster has, or that a controller creates unasked. */
const ALWAYS_THERE: Readonly<Record<string, RegExp>> = {
  [NAMESPACE]: /^(default|kube-(system|public|node-lease))$/,
  [SERVICE_ACCOUNT]: /^default$/,
  [SERVICE]: /^kubernetes$/,
  [CONFIG_MAP]: /^(kube-root-ca|openshift-service-ca)\.crt$/,
  [CLUSTER_ROLE]: /^(view|edit|admin|cluster-admin|system:.*)$/,
  [ROLE]: /^(extension-apiserver-authentication-reader|system:.*)$/,
  [KUSTOMIZATION]: /^flux-system$/,
  'PriorityClass.scheduling.k8s.io': /^system-(cluster|node)-critical$/,
};

export function isAlwaysThere({ groupKind, name }: Address, { inventory }: Graph): boolean {
  const isBuiltIn = Object.hasOwn(ALWAYS_THERE, groupKind) && ALWAYS_THERE[groupKind]?.test(name);
  return isBuiltIn || inventory.catalogue.of(groupKind).alwaysThere.includes(name);
}

/** The Cluster whose control plane writes the kubeconfig Secret at this address. */
export function clusterOfKubeconfig({ groupKind, namespace, name }: Address, graph: Graph): KubeObject | undefined {
  if (groupKind !== SECRET || !name.endsWith('-kubeconfig')) return undefined;
  const clusterBefore = (suffix: string): KubeObject | undefined =>
    graph.find({ groupKind: CLUSTER, namespace, name: name.slice(0, -suffix.length - 1) });
  const suffix = name.split('-').slice(-2).join('-');
  const writes = (cluster: KubeObject): boolean =>
    kindsNamedBy(graph.referencesOf(cluster), graph).some((kind) =>
      graph.inventory.catalogue.of(kind).kubeconfigs.includes(suffix),
    );
  const other = clusterBefore(suffix);
  return clusterBefore('kubeconfig') ?? (other && writes(other) ? other : undefined);
}

/** Whether the target will have what a reference names without anyone bringing it. */
export function isAutoCreated(
  { address, rule }: Pick<Reference, 'address' | 'rule'>,
  graph: Graph,
  planned: ObjectSet,
): boolean {
  if (rule?.produces || address.groupKind === NAMESPACE || isAlwaysThere(address, graph)) return true;
  // If the object exists, it may hold a user's settings, which a fresh one from the controller would lack.
  const { madeIfAbsent } = graph.inventory.catalogue.of(address.groupKind);
  if (!graph.find(address) && fitsName(madeIfAbsent, address.name)) return true;
  const maker = graph.producerOf(address) ?? clusterOfKubeconfig(address, graph);
  return maker !== undefined && planned.has(maker);
}

/** What these objects require, and the target would still lack after they arrive. */
export function unmetNeeds(objects: readonly KubeObject[], context: CheckContext): KubeObject[] {
  const { graph, planned } = context;
  const given = new Set(objects);
  const needs = objects
    .flatMap((object) => graph.referencesOf(object))
    .flatMap((one) => (one.to && isFirm(one) && !isAutoCreated(one, graph, planned) ? [one.to] : []));
  return [...new Set(needs)].filter((need) => !given.has(need) && !context.arrives(need));
}
