// Reads the GitOps objects that apply a cluster's objects. They are usually in other namespaces.

import { RELEASE_RECORD_KINDS, releaseKey, releaseOf } from '../core/gitops/helm';
import type { ManagerKind } from '../core/gitops/managerKind';
import { hasSignOf, MANAGER_KINDS, managersIn } from '../core/gitops/managers';
import type { Inventory } from '../core/graph/inventory';
import { collect } from '../core/input/collect';
import { parseFieldPath } from '../core/kube/fieldPath';
import { withBody } from '../core/kube/identify';
import type { KubeObject, Manifest } from '../core/kube/object';
import { picked, shapeOf } from '../core/kube/pick';
import { asFact } from '../core/transfer/dump';
import type { Mapping } from '../core/util/json';
import type { Listing, ListRequest } from './listing';
import { inventoryOf } from './relatedObjects';

/** A role may be unable to list managers. They are then reported from the labels that they leave. */
const optional = (groupKind: string, namespace = '', selector?: string): ListRequest => ({
  groupKind,
  namespace,
  selector,
  isOptional: true,
});

/** Strips a manager of other objects down to the fields that say whether it prunes. */
function asPruner(manager: KubeObject, { fields }: ManagerKind): KubeObject[] {
  const paths = ['apiVersion', 'kind', 'metadata.name', 'metadata.namespace', 'metadata.uid', ...fields];
  const body = picked(manager.body, [shapeOf(paths.map(parseFieldPath), 'value')]) as Mapping;
  const fact = withBody(manager, asFact({ ...manager, body }));
  return typeof fact === 'string' ? [] : [fact];
}

/** Finds the objects' managers, transitively. `pruners` are other managers that would delete whatever has their label. */
export async function managersOf(
  objects: readonly KubeObject[],
  listing: Listing,
): Promise<{ managers: KubeObject[]; pruners: KubeObject[] }> {
  const kinds = [...MANAGER_KINDS.values()];
  const asked = new Set<string>();
  const isNew = ({ groupKind, namespace }: ListRequest): boolean =>
    !asked.has(`${groupKind}/`) && asked.size < asked.add(`${groupKind}/${namespace}`).size;
  const requestsFor = (some: readonly KubeObject[]): ListRequest[] =>
    kinds
      .flatMap((kind) =>
        some.filter((one) => hasSignOf(kind, one)).map((one) => optional(kind.groupKind, kind.claimOn(one)?.namespace)),
      )
      .filter(isNew);
  const everywhere = kinds.flatMap(({ groupKind, prunesByMark }) => (prunesByMark ? optional(groupKind) : []));
  let [listed, managers]: [Inventory, KubeObject[]] = [inventoryOf([]), []];
  for (let requests = [...everywhere.filter(isNew), ...requestsFor(objects)]; requests.length > 0; ) {
    listed = inventoryOf([...listed.objects, ...(await listing.list(requests))]);
    managers = [...managersIn(listed).above(objects)];
    requests = requestsFor(managers);
  }
  const own = new Set(managers);
  const pruners = listed.objects.flatMap((one) => {
    const kind = MANAGER_KINDS.get(one.groupKind);
    return !own.has(one) && kind?.prunesByMark?.(one) && kind.isLocal?.(one) ? asPruner(one, kind) : [];
  });
  return { managers, pruners };
}

/** The objects' Helm release records outside `home`, which has been read already. */
function releaseRecordsOf(
  objects: readonly KubeObject[],
  managers: readonly KubeObject[],
  home: string,
  listing: Listing,
): Promise<Manifest[]> {
  const known = managersIn(inventoryOf(managers));
  const releases = objects.flatMap((one) => releaseOf(one, known) ?? []);
  const elsewhere = new Map(
    releases
      .filter(({ namespace, name }) => home !== '' && namespace !== home && /^[a-z\d.-]+$/.test(name + namespace))
      .map((release) => [releaseKey(release), release]),
  );
  return listing.list(
    [...elsewhere.values()].flatMap(({ namespace, name }) =>
      RELEASE_RECORD_KINDS.map((kind) => optional(kind, namespace, `owner=helm,name=${name}`)),
    ),
  );
}

/** The managers and Helm records that a dump needs, to tell who else applies the `seen` objects. */
export async function appliersOf(seen: readonly Manifest[], home: string, listing: Listing): Promise<Manifest[]> {
  const { objects } = collect(seen);
  const { managers, pruners } = await managersOf(objects, listing);
  const own = objects.filter(({ namespace }) => namespace === home);
  return [...pruners, ...managers, ...(await releaseRecordsOf(own, managers, home, listing))];
}
