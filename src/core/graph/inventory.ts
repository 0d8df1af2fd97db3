import { kindDefinedBy } from '../kube/crdVersions';
import { DUMP_ANNOTATION, recordsIn } from '../kube/dumpRecord';
import { CRD, NAMESPACE } from '../kube/kinds';
import type { KindScope } from '../kube/knownKinds';
import type { KubeObject } from '../kube/object';
import { RECORD_KINDS } from '../kube/providerRecords';
import { cached, groupBy, lazy } from '../util/collections';
import { textAt } from '../util/json';
import { type Catalogue, catalogueOf } from './catalogue';

type ByName = Map<string, KubeObject>;

const noNames = (): ByName => new Map();

/** The loaded objects with their indexes, and what they say about kinds. */
export class Inventory {
  readonly objects: readonly KubeObject[];
  /** The objects that do more than describe the cluster. */
  readonly managed: readonly KubeObject[];
  readonly catalogue: Catalogue;
  /** Whether the input came from a cluster. CRDs and Providers do not count, since people add those to a template. */
  readonly hasUids: boolean;
  /** One for each dump that `moveorder dump` made. */
  readonly records = lazy(() => recordsIn(this.ofKind(NAMESPACE)));
  private readonly byId = lazy(() => new Map(this.objects.map((object) => [object.id, object])));
  /** By kind, namespace and name. Joining those into an id for each look-up would take longer than the look-up. */
  private readonly byAddress = new Map<string, Map<string, ByName>>();
  private readonly byUid = new Map<string, KubeObject>();
  private readonly byKind: ReadonlyMap<string, KubeObject[]>;
  private readonly crds = new Map<string, KubeObject>();
  private readonly clusterScoped = new Map<string, ByName>();
  private readonly scopes = new Map<string, KindScope | null>();
  private readonly findScope = (groupKind: string): KindScope | null => {
    const declared = textAt(this.crdOf(groupKind)?.body, 'spec', 'scope');
    if (declared) return declared === 'Cluster' ? 'cluster' : 'namespaced';
    return this.catalogue.of(groupKind).scope ?? null;
  };
  private readonly byName = lazy(() => groupBy(this.objects, ({ name }) => name));

  constructor(objects: readonly KubeObject[], catalogue = catalogueOf()) {
    this.catalogue = catalogue;
    this.objects = objects;
    this.byKind = groupBy(objects, (object) => object.groupKind);
    this.managed = objects.filter((object) => !describesCluster(object));
    this.hasUids = this.managed.some(({ uid }) => uid !== '');
    for (const crd of this.ofKind(CRD)) this.crds.set(kindDefinedBy(crd), crd);
    for (const object of objects) {
      const ofKind = cached(this.byAddress, object.groupKind, () => new Map<string, ByName>());
      const byName = cached(ofKind, object.namespace, noNames);
      // Among objects with the same `generateName`, the first is the one found by name.
      if (!object.generated || !byName.has(object.name)) byName.set(object.name, object);
      if (object.uid) this.byUid.set(object.uid, object);
      // The API server ignores a namespace on a cluster-scoped object.
      if (this.isClusterScoped(object)) cached(this.clusterScoped, object.groupKind, noNames).set(object.name, object);
    }
  }

  get groupKinds(): string[] {
    return [...this.byKind.keys()];
  }

  withId(id: string): KubeObject | undefined {
    return this.byId().get(id);
  }

  at(groupKind: string, namespace: string, name: string): KubeObject | undefined {
    return this.byAddress.get(groupKind)?.get(namespace)?.get(name);
  }

  withUid(uid: string): KubeObject | undefined {
    return this.byUid.get(uid);
  }

  named(name: string): readonly KubeObject[] {
    return this.byName().get(name) ?? [];
  }

  clusterScopedNamed(groupKind: string, name: string): KubeObject | undefined {
    return this.clusterScoped.get(groupKind)?.get(name);
  }

  ofKind(groupKind: string): readonly KubeObject[] {
    return this.byKind.get(groupKind) ?? [];
  }

  crdOf(groupKind: string): KubeObject | undefined {
    return this.crds.get(groupKind);
  }

  scopeOf(groupKind: string): KindScope | undefined {
    return cached(this.scopes, groupKind, this.findScope) ?? undefined;
  }

  isClusterScoped(object: KubeObject): boolean {
    const scope = this.scopeOf(object.groupKind);
    return scope ? scope === 'cluster' : object.uid !== '' && object.namespace === '';
  }
}

/** Whether the object only describes the management cluster, as CRDs and Providers do, and is not managed by it. */
export function describesCluster({ groupKind, annotations }: KubeObject): boolean {
  return groupKind === CRD || RECORD_KINDS.includes(groupKind) || DUMP_ANNOTATION in annotations;
}

export const isKnownToLack = (inventory: Inventory, fact: string): boolean =>
  inventory.records().some(({ lacks }) => lacks.includes(fact));

/** Whether a dump listed this kind, so that an object missing from the dump does not exist. */
export const wasListed = (inventory: Inventory, groupKind: string): boolean =>
  inventory.records().some(({ unlisted }) => !(groupKind in unlisted));

/** When the oldest dump began, in milliseconds since 1970. Undefined if no dump says. */
export function dumpedAt(inventory: Inventory): number | undefined {
  const times = inventory.records().flatMap(({ at }) => (at ? Date.parse(at) : []));
  return times.length > 0 ? Math.min(...times) : undefined;
}
