import type { Address } from '../graph/directory';
import type { Graph } from '../graph/graph';
import type { Reference } from '../graph/reference';
import {
  CLUSTER,
  CLUSTER_ROLE,
  CONFIG_MAP,
  NAMESPACE,
  ROLE,
  SECRET,
  SERVICE,
  SERVICE_ACCOUNT,
} from '../manifest/kinds';
import type { KubeObject } from '../manifest/object';

/** Objects that every cluster has, or that a controller creates unasked. */
const ALWAYS_THERE: Readonly<Record<string, RegExp>> = {
  [NAMESPACE]: /^/,
  [SERVICE_ACCOUNT]: /^default$/,
  [SERVICE]: /^kubernetes$/,
  [CONFIG_MAP]: /^(kube-root-ca|openshift-service-ca)\.crt$/,
  [CLUSTER_ROLE]: /^(view|edit|admin|cluster-admin|system:.*)$/,
  [ROLE]: /^(extension-apiserver-authentication-reader|system:.*)$/,
  [SECRET]: /-azure-json$/,
  'PriorityClass.scheduling.k8s.io': /^system-(cluster|node)-critical$/,
  'AWSClusterControllerIdentity.infrastructure.cluster.x-k8s.io': /^default$/,
};

/** The Cluster whose control plane writes the Secret at that address. */
export function clusterOfKubeconfig({ groupKind, namespace, name }: Address, graph: Graph): KubeObject | undefined {
  const clusterName = groupKind === SECRET ? /^(.+)-kubeconfig$/.exec(name)?.[1] : undefined;
  return clusterName ? graph.find({ groupKind: CLUSTER, namespace, name: clusterName }) : undefined;
}

/** Whether the target will have what a reference names without anyone bringing it. */
export function isProvided({ address, rule }: Reference, graph: Graph, planned: ReadonlySet<KubeObject>): boolean {
  if (rule?.produces || ALWAYS_THERE[address.groupKind]?.test(address.name)) return true;
  const maker = graph.producerOf(address) ?? clusterOfKubeconfig(address, graph);
  return maker !== undefined && planned.has(maker);
}

/** The Azure provider makes its Azure Service Operator objects again in the target. */
export function isRecreated({ group }: KubeObject): boolean {
  return group.endsWith('.azure.com');
}
