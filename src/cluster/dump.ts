import { DumpKey } from '../core/kube/dumpKey';
import { CLUSTER } from '../core/kube/kinds';
import type { References } from '../core/providers/format';
import { dumpText } from '../core/transfer/dump';
import type { Listener } from './events';
import type { Endpoint } from './kubeconfig';
import { connect, type Snapshot } from './reader';

interface DumpRequest {
  /** Empty means all namespaces. */
  namespace: string;
  references: readonly References[];
  /** The secret behind the digests of omitted values. */
  key: string;
}

interface Dump extends Snapshot {
  text: string;
  /** How many Clusters are in the namespace. The dump also holds other namespaces' Clusters, to show what they share. */
  clusterCount: number;
}

export async function dumpCluster(
  endpoint: Endpoint,
  { namespace, references, key }: DumpRequest,
  listener: Listener = () => {},
): Promise<Dump> {
  const snapshot = await connect(endpoint, references, listener).dump(namespace);
  const { manifests } = snapshot;
  const clusters = manifests.filter((one) => one.groupKind === CLUSTER && [one.namespace, ''].includes(namespace));
  const text = dumpText(manifests, { references, key: new DumpKey(key) });
  return { ...snapshot, text, clusterCount: clusters.length };
}
