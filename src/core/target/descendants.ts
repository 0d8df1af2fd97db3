import { clusterNameInSecret } from '../clusterctl/softOwners';
import type { Inventory } from '../graph/inventory';
import { CLUSTER, SECRET } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { idOf } from '../kube/object';
import { append, lazy } from '../util/collections';

export type Descendants = (roots: readonly KubeObject[], soft?: 'with-secrets') => Set<KubeObject>;

/** Finds the roots and all their dependents. `with-secrets` adds ownerless Secrets that are named after a Cluster. */
export function descendantsIn(inventory: Inventory): Descendants {
  const owned = lazy(() => {
    const index = new Map<string, KubeObject[]>();
    for (const object of inventory.objects) {
      for (const { uid } of object.ownerReferences) append(index, uid, object);
      const cluster =
        object.groupKind === SECRET && object.ownerReferences.length === 0 && clusterNameInSecret(object.name);
      if (cluster) append(index, idOf(CLUSTER, object.namespace, cluster), object);
    }
    return index;
  });
  return (roots, soft) => {
    const found = new Set(roots);
    for (const { uid, id } of found) {
      for (const key of soft ? [uid, id] : [uid]) for (const object of owned().get(key) ?? []) found.add(object);
    }
    return found;
  };
}
