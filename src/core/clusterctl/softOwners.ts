import { CERTIFICATE_SUFFIXES } from '../graph/impliedReferences';
import type { Link } from '../graph/link';
import { CLUSTER, RESOURCE_SET_BINDING, SECRET } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { textAt } from '../util/json';
import type { Discovery } from './discovery';

const SECRET_SUFFIXES = ['kubeconfig', ...CERTIFICATE_SUFFIXES];

/** The Cluster that a Secret's name points to. The name is cut at its last dash, so `a-etcd-ca` points to `a-etcd`. */
export function clusterNameInSecret(name: string): string | undefined {
  const dash = name.lastIndexOf('-');
  return dash >= 0 && SECRET_SUFFIXES.includes(name.slice(dash + 1)) ? name.slice(0, dash) : undefined;
}

/** Whether this Secret holds one of a Cluster's CAs or signing keys, which cannot be recreated. */
export const isCertificate = ({ groupKind, name }: KubeObject): boolean =>
  groupKind === SECRET && CERTIFICATE_SUFFIXES.some((suffix) => name.endsWith(`-${suffix}`));

/** The owner that clusterctl adds by convention: `setSoftOwnership` in objectgraph.go. */
export function softOwnerOf(object: KubeObject, discovery: Discovery): Link | undefined {
  const { graph } = discovery;
  const link = (to: KubeObject | undefined, evidence: string): Link | undefined =>
    to && discovery.seen.has(to) ? { to, type: 'soft', evidence } : undefined;
  switch (object.groupKind) {
    case SECRET: {
      const clusterName = graph.ownersOf(object).length === 0 ? clusterNameInSecret(object.name) : undefined;
      return clusterName ? link(graph.beside(object, CLUSTER, clusterName), 'metadata.name') : undefined;
    }
    case CLUSTER: {
      const reference = discovery.classOf(object);
      return reference && link(reference.to, reference.path);
    }
    case RESOURCE_SET_BINDING:
      return link(graph.beside(object, CLUSTER, textAt(object.body, 'spec', 'clusterName')), 'spec.clusterName');
    default:
      return undefined;
  }
}
