// Finds objects that clusterctl does not list but a plan needs: dependents, owners, and what the moved objects refer
// to.

import { moveLabelOf } from '../core/clusterctl/labels';
import { clusterOfKubeconfig } from '../core/findings/autoCreated';
import type { Catalogue } from '../core/graph/catalogue';
import type { Address } from '../core/graph/directory';
import { Graph } from '../core/graph/graph';
import { CLUSTER_NAME_LABEL } from '../core/graph/impliedReferences';
import { Inventory } from '../core/graph/inventory';
import { mentionsIn } from '../core/graph/mentions';
import { collect } from '../core/input/collect';
import { CLUSTER, CONFIG_MAP, SECRET } from '../core/kube/kinds';
import { isBuiltInGroup } from '../core/kube/knownKinds';
import type { KubeObject, Manifest } from '../core/kube/object';
import { hasLabel } from '../core/kube/object';
import { descendantsIn } from '../core/target/descendants';
import type { Listing } from './listing';

export const inventoryOf = (manifests: readonly Manifest[]): Inventory => new Inventory(collect(manifests).objects);

/** These may use a Cluster's kubeconfig, which metadata does not show. Pods and ReplicaSets would only repeat them. */
const WORKLOADS = ['Deployment.apps', 'StatefulSet.apps', 'DaemonSet.apps', 'CronJob.batch'];

/** The uids of those `others` that are related to a `seen` object, judged by their metadata alone. */
function related(
  seen: readonly Manifest[],
  others: readonly Manifest[],
  namespace: string,
  catalogue: Catalogue,
): Set<string> {
  const inventory = inventoryOf([...seen, ...others]);
  const [own, rest] = [inventory.objects.slice(0, seen.length), inventory.objects.slice(seen.length)];
  const names = new Set(rest.filter(({ group }) => !isBuiltInGroup(group)).map(({ name }) => name));
  const mentioned = new Set(
    names.size > 0
      ? own.flatMap((one) => mentionsIn(one, inventory, (name) => names.has(name))).map(({ name }) => name)
      : [],
  );
  const owners = new Set(own.flatMap(({ ownerReferences }) => ownerReferences.map(({ uid }) => uid)));
  const homes = new Set(namespace ? [namespace] : inventory.ofKind(CLUSTER).map((one) => one.namespace));
  const owned = descendantsIn(inventory)(own);
  const isCustomAndNear = (one: KubeObject): boolean =>
    !isBuiltInGroup(one.group) &&
    (homes.has(one.namespace) || mentioned.has(one.name) || catalogue.of(one.groupKind).file !== undefined);
  const isRelated = (one: KubeObject): boolean =>
    owned.has(one) ||
    owners.has(one.uid) ||
    hasLabel(one, CLUSTER_NAME_LABEL) ||
    moveLabelOf(one) !== undefined ||
    isCustomAndNear(one);
  return new Set(rest.filter(isRelated).map(({ uid }) => uid));
}

/** Lists the metadata of the kinds that clusterctl does not see, and then reads the related objects in full. */
export async function neighboursOf(
  seen: readonly Manifest[],
  unseenKinds: readonly string[],
  namespace: string,
  listing: Listing,
  catalogue: Catalogue,
): Promise<Manifest[]> {
  const others = await listing.list(
    unseenKinds.map((groupKind) => ({ groupKind, namespace })),
    true,
  );
  const wanted = related(seen, others, namespace, catalogue);
  const kinds = new Set(
    others
      .filter(({ uid, groupKind }) => wanted.has(uid) || WORKLOADS.includes(groupKind))
      .map(({ groupKind }) => groupKind),
  );
  const candidates = await listing.list(Array.from(kinds, (groupKind) => ({ groupKind, namespace })));
  const graph = new Graph(inventoryOf([...seen.filter(({ groupKind }) => groupKind === CLUSTER), ...candidates]), {
    home: undefined,
    predictOwners: false,
  });
  const usesKubeconfig = (one: KubeObject): boolean =>
    graph.referencesOf(one).some(({ address }) => clusterOfKubeconfig(address, graph));
  const users = new Set(
    WORKLOADS.flatMap((kind) => graph.inventory.ofKind(kind))
      .filter(usesKubeconfig)
      .map(({ uid }) => uid),
  );
  return candidates.filter(({ uid }) => wanted.has(uid) || users.has(uid));
}

/** Reference chains are short: from a class to its templates, or from an identity to its Secret. */
const MAX_HOPS = 4;

/** Fetches what `start` refers to, transitively. `isKnown` is true of addresses that need no request. */
export async function referredToBy(
  start: readonly Manifest[],
  all: readonly Manifest[],
  isKnown: (address: Address) => boolean,
  listing: Listing,
  catalogue: Catalogue,
): Promise<Manifest[]> {
  const found: Manifest[] = [];
  let latest = start;
  for (let hop = 0; hop < MAX_HOPS && latest.length > 0; hop++) {
    const inventory = new Inventory(collect([...all, ...found]).objects, catalogue);
    const graph = new Graph(inventory, { home: undefined, predictOwners: false });
    const addresses = latest.flatMap(({ id }): Address[] => {
      const object = inventory.withId(id);
      if (!object) return [];
      const stated = graph
        .referencesOf(object)
        .filter(({ to }) => !to)
        .map(({ address }) => address);
      const isUnread = catalogue.of(object.groupKind).basis !== 'source';
      const placed = isUnread
        ? mentionsIn(object, inventory, (text) => /^[a-z\d./-]+$/.test(text)).filter(
            ({ isPlaced, namespace }) => isPlaced && /^[a-z\d-]+$/.test(namespace),
          )
        : [];
      const suspected = placed.flatMap(({ namespace, name }) =>
        [SECRET, CONFIG_MAP].map((groupKind) => ({ groupKind, namespace, name })),
      );
      return [...stated, ...suspected.filter((address) => !graph.find(address))];
    });
    latest = await listing.get(addresses.filter((address) => !isKnown(address)));
    for (const one of latest) found.push(one);
  }
  return found;
}
