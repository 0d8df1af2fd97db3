import { kindFacts, PROVIDER_LABEL } from '../core/clusterctl/labels';
import { moveMarkOn } from '../core/clusterctl/marks';
import { PAUSED_KINDS } from '../core/clusterctl/pausing';
import { type Catalogue, catalogueOf } from '../core/graph/catalogue';
import type { Address } from '../core/graph/directory';
import { Directory } from '../core/graph/directory';
import { Inventory } from '../core/graph/inventory';
import { tableReferences } from '../core/graph/tableReferences';
import { collect } from '../core/input/collect';
import { kindDefinedBy, storageVersionOf } from '../core/kube/crdVersions';
import type { DumpRecord } from '../core/kube/dumpRecord';
import { identify, withBody } from '../core/kube/identify';
import { CLUSTER, CRD, NAMESPACE, PROVIDER, SECRET } from '../core/kube/kinds';
import type { KubeObject, Manifest } from '../core/kube/object';
import { idOf, splitGroupKind } from '../core/kube/object';
import { OPERATOR_KINDS, RECORD_KINDS, withoutSettings } from '../core/kube/providerRecords';
import type { References } from '../core/providers/format';
import { CONTROLLER } from '../core/target/features';
import type { Bystanders } from '../core/transfer/bystanders';
import { asFact, recordAlone } from '../core/transfer/dump';
import { lazy, sortedBy } from '../core/util/collections';
import { type Json, listAt, textAt, valueAt } from '../core/util/json';
import { ApiClient, ApiError } from './client';
import type { Locator, Served } from './discovery';
import { collectionPath, discoverAll, objectPath } from './discovery';
import type { Listener } from './events';
import type { Endpoint } from './kubeconfig';
import type { ListRequest } from './listing';
import { Listing } from './listing';
import { appliersOf, managersOf } from './managers';
import { neighboursOf, referredToBy } from './relatedObjects';

export interface Snapshot {
  manifests: Manifest[];
  /** The reason for each kind that could not be listed. */
  unlisted: ReadonlyMap<string, string>;
}

interface Facts {
  served: Served;
  inventory: Inventory;
  unlisted: ReadonlyMap<string, string>;
}

const namespaceAt = (name: string): Address => ({ groupKind: NAMESPACE, namespace: '', name });

export function answered(object: KubeObject, body: Json): KubeObject {
  const live = withBody(object, body);
  if (typeof live === 'string') throw new ApiError(`the answer is no ${object.kind}`);
  return live;
}

/** Whether an established CRD is missing from discovery. Its kind would otherwise seem to have no objects. */
function isSilent(crd: KubeObject, { kinds }: Served): boolean {
  const isEstablished = (one: Json): boolean =>
    textAt(one, 'type') === 'Established' && textAt(one, 'status') === 'True';
  return (
    listAt(crd.body, 'status', 'conditions').some(isEstablished) &&
    listAt(crd.body, 'spec', 'versions').some((one) => valueAt(one, 'served') === true) &&
    !kinds.has(kindDefinedBy(crd))
  );
}

/** Reads what a plan needs from one cluster, and never writes. */
export class ClusterReader {
  /** The cluster's API, CRDs and providers, read once. */
  readonly facts = lazy(async (): Promise<Facts> => {
    const listing = new Listing(this.client, await discoverAll(this.client), this.listener);
    const manifests = await listing.list([
      { groupKind: CRD, namespace: '' },
      ...RECORD_KINDS.map((groupKind) => ({ groupKind, namespace: '' })),
      { groupKind: CONTROLLER, namespace: '', selector: PROVIDER_LABEL },
    ]);
    const { served, unlisted } = listing;
    const inventory = new Inventory(collect(manifests).objects, this.catalogue);
    for (const crd of inventory.ofKind(CRD))
      if (isSilent(crd, served)) unlisted.set(kindDefinedBy(crd), 'it is not served');
    for (const kind of served.kinds.keys())
      if (kindFacts(kind, inventory, {}).labels === 'unseen') served.dispensable.add(kind);
    return { served, inventory, unlisted };
  });

  /** While this is set, lists skip these Clusters' parts, and `dump` adds `bystanders.kept` instead. */
  bystanders: Bystanders | undefined;

  constructor(
    readonly client: ApiClient,
    private readonly catalogue: Catalogue,
    private readonly listener: Listener,
  ) {}

  /** All that clusterctl sees of a namespace, or of all if that is empty, with what that owns and refers to. */
  async dump(namespace: string): Promise<Snapshot> {
    const { listing, kinds, seenKinds } = await this.begin();
    const { inventory } = await this.facts();
    const [seen, outsiders] = await Promise.all([
      this.seenIn([namespace], listing, seenKinds),
      namespace ? this.outsiders(namespace, listing, seenKinds) : [],
    ]);
    const unseen = kinds.filter(
      (kind) =>
        !seenKinds.has(kind) &&
        ![CRD, NAMESPACE, ...RECORD_KINDS].includes(kind) &&
        (this.bystanders?.kinds.includes(kind) ?? true),
    );
    const [neighbours, appliers] = await Promise.all([
      neighboursOf(seen, unseen, namespace, listing, this.catalogue),
      appliersOf(seen, namespace, listing),
    ]);
    const own = [...seen, ...neighbours];
    const isKnown = ({ groupKind, namespace: where }: Address): boolean =>
      listing.unlisted.has(groupKind) ||
      (seenKinds.has(groupKind) && (!namespace || where === namespace || !listing.isNamespaced(groupKind)));
    const kept = this.bystanders?.kept ?? [];
    const referred = await referredToBy(own, [...inventory.objects, ...own, ...kept], isKnown, listing, this.catalogue);
    return this.finish([...kept, ...appliers, ...outsiders, ...own, ...referred], namespace, [namespace], listing);
  }

  /** The Clusters and ClusterClasses of all namespaces, as far as they may be listed. */
  async roots(): Promise<Manifest[]> {
    const { listing, seenKinds } = await this.begin();
    const roots = await listing.list(
      PAUSED_KINDS.map((groupKind) => ({
        groupKind,
        namespace: '',
        version: seenKinds.get(groupKind),
        isOptional: true,
      })),
    );
    const failed = PAUSED_KINDS.find((kind) => listing.unlisted.has(kind));
    if (failed) throw new ApiError(`${failed} could not be listed (${listing.unlisted.get(failed)})`);
    return roots;
  }

  /** Reads what the target has in the namespaces where `sent` would land, and at the `further` addresses. */
  async landing(
    namespaces: readonly string[],
    sent: readonly KubeObject[],
    further: readonly Address[],
    withDependents: boolean,
  ): Promise<Snapshot> {
    const { listing, kinds, seenKinds } = await this.begin();
    for (const { groupKind, version } of sent) seenKinds.set(groupKind, version);
    const places = [...new Set([...namespaces, ...sent.map(({ namespace }) => namespace)])].filter(Boolean);
    const seen = await this.seenIn(places, listing, seenKinds);
    const ids = new Set(seen.map(({ id }) => id));
    const wanted = [...further, ...sent.filter(({ groupKind }) => listing.unlisted.has(groupKind))];
    const more = await listing.get(
      wanted.filter(({ groupKind, namespace, name }) => !ids.has(idOf(groupKind, namespace, name))),
    );
    // A rollback has to know what the garbage collector would delete with the copies.
    const uids = new Set(seen.filter(moveMarkOn).map(({ uid }) => uid));
    const unseen = withDependents && uids.size > 0 ? kinds.filter((kind) => !seenKinds.has(kind)) : [];
    const { objects } = await this.scan(
      places,
      'metadata',
      unseen.filter((kind) => listing.isNamespaced(kind)),
    );
    const dependents = objects.filter(({ ownerReferences }) => ownerReferences.some(({ uid }) => uids.has(uid)));
    const { managers } = await managersOf(sent, listing);
    return this.finish([...managers, ...dependents, ...seen, ...more], namespaces[0] ?? '', places, listing);
  }

  /** Lists `wanted`, or every namespaced kind. Throws if a kind that moves fails for any reason but a 403. */
  async scan(
    namespaces: readonly string[],
    detail: 'whole' | 'metadata',
    wanted?: readonly string[],
  ): Promise<{ objects: KubeObject[]; unlisted: ReadonlyMap<string, string> }> {
    const { served } = await this.facts();
    const { kinds, seenKinds } = await this.begin();
    const listing = new Listing(this.client, served, () => {}, this.bystanders);
    const places = [...new Set(namespaces)];
    const requests = (wanted ?? kinds.filter((kind) => listing.isNamespaced(kind))).flatMap((groupKind) =>
      (listing.isNamespaced(groupKind) ? places.filter(Boolean) : ['']).map((namespace) => ({
        groupKind,
        namespace,
        version: seenKinds.get(groupKind),
      })),
    );
    const { objects } = collect(await listing.list(requests, detail === 'metadata'));
    const unlisted = new Map([...listing.unlisted].filter(([kind]) => !served.silent.has(kind)));
    const [kind, reason] = [...unlisted].find(([one, why]) => seenKinds.has(one) && why !== 'forbidden') ?? [];
    if (kind) throw new ApiError(`${kind} could not be listed (${reason})`);
    return { objects, unlisted };
  }

  async get(object: KubeObject): Promise<KubeObject | undefined> {
    const body = await this.client.get(await this.pathOf(object));
    return body ? answered(object, body) : undefined;
  }

  async pathOf(object: Locator, of?: 'collection'): Promise<string> {
    return (of ? collectionPath : objectPath)(object, (await this.facts()).served.resources);
  }

  private async begin(): Promise<{ listing: Listing; kinds: string[]; seenKinds: Map<string, string | undefined> }> {
    const { served, inventory, unlisted } = await this.facts();
    const listing = new Listing(this.client, served, this.listener, this.bystanders);
    for (const [kind, reason] of unlisted) listing.unlisted.set(kind, reason);
    const kinds = [...served.kinds.keys()];
    const seen = kinds.filter((kind) => kind !== PROVIDER && kindFacts(kind, inventory, {}).labels !== 'unseen');
    return { listing, kinds, seenKinds: new Map(seen.map((kind) => [kind, storageVersionOf(inventory.crdOf(kind))])) };
  }

  private async seenIn(
    namespaces: readonly string[],
    listing: Listing,
    seenKinds: ReadonlyMap<string, string | undefined>,
  ): Promise<Manifest[]> {
    const { inventory } = await this.facts();
    const providers = inventory
      .ofKind(PROVIDER)
      .filter(({ body }) => textAt(body, 'type') === 'InfrastructureProvider');
    const placesOf = (groupKind: string): string[] =>
      !listing.isNamespaced(groupKind) || namespaces.includes('')
        ? ['']
        : [...new Set([...namespaces, ...(groupKind === SECRET ? providers.map(({ namespace }) => namespace) : [])])];
    return listing.list(
      [...seenKinds].flatMap(([groupKind, version]) =>
        placesOf(groupKind).map((namespace) => ({ groupKind, version, namespace })),
      ),
    );
  }

  /** Clusters in other namespaces may use a class here, and their infrastructure may need what the move deletes. */
  private async outsiders(
    home: string,
    listing: Listing,
    seenKinds: ReadonlyMap<string, string | undefined>,
  ): Promise<Manifest[]> {
    const everywhere = (groupKind: string): ListRequest => ({
      groupKind,
      version: seenKinds.get(groupKind),
      namespace: '',
    });
    const clusters = (await listing.list([{ ...everywhere(CLUSTER), isOptional: true }])).filter(
      ({ namespace }) => namespace !== home,
    );
    const kinds = new Set(clusters.map(({ body }) => textAt(body, 'spec', 'infrastructureRef', 'kind')));
    const parts = await listing.list(
      [...seenKinds.keys()]
        .filter((one) => kinds.has(splitGroupKind(one).kind))
        .map((one) => ({ ...everywhere(one), isOptional: true })),
    );
    const directory = new Directory(new Inventory(collect(parts).objects, this.catalogue), { home: undefined });
    const reachesIn = (one: KubeObject): boolean =>
      one.namespace !== home && tableReferences(one, directory).some(({ address }) => address.namespace === home);
    return [...clusters, ...directory.inventory.objects.filter(reachesIn)];
  }

  /** Adds the CRDs, providers, controllers and Namespaces, and the dump record. */
  private async finish(
    found: readonly Manifest[],
    namespace: string,
    places: readonly string[],
    listing: Listing,
  ): Promise<Snapshot> {
    const { inventory } = await this.facts();
    const unlisted = new Map(listing.unlisted);
    const names = ['kube-system', ...places.filter(Boolean)];
    const namespaces = places.includes('')
      ? await listing.list([{ groupKind: NAMESPACE, namespace: '', isOptional: true }])
      : await listing.get(names.map(namespaceAt));
    const record: DumpRecord = {
      namespace,
      at: listing.begunAt,
      unlisted: Object.fromEntries(sortedBy(unlisted, ([kind]) => kind)),
      lacks: [CRD, PROVIDER, ...OPERATOR_KINDS.filter((kind) => listing.served.kinds.has(kind))].filter(
        (kind) => !unlisted.has(kind) && inventory.ofKind(kind).length === 0,
      ),
    };
    const carrier = [namespace, 'kube-system'].flatMap((name) => namespaces.filter((one) => one.name === name))[0];
    const ids = new Set(found.map(({ id }) => id));
    const operated = OPERATOR_KINDS.flatMap((kind) => inventory.ofKind(kind)).filter(({ id }) => !ids.has(id));
    const bodies = [
      ...inventory.ofKind(CONTROLLER).map((one) => asFact(one)),
      ...operated.map((one) => asFact({ ...one, body: withoutSettings(one) })),
      ...namespaces.map((one) => asFact(one, one === carrier ? record : undefined)),
      ...(carrier ? [] : [recordAlone(record)]),
    ];
    const facts = bodies
      .map((value) => identify({ value, line: 1, isJson: false, chartFile: '' }, 'the cluster'))
      .filter((one) => typeof one !== 'string');
    // Later entries win, so a controller that was also read in full is kept only in its stripped form.
    const all = [...inventory.objects.filter(({ groupKind }) => groupKind !== CONTROLLER), ...found, ...facts];
    return { manifests: [...new Map(all.map((one) => [one.id, one])).values()], unlisted };
  }
}

/** Concurrent requests fail together, so only one retry is reported in this time. */
const QUIET_MS = 3000;

/** Drops the server's message, which may quote a Secret that cannot be masked here. */
function withoutQuotes(reason: string): string {
  const [, status] = /\((HTTP \d+)\)$/.exec(reason) ?? [];
  const [, webhook] = /failed calling webhook "([\w.-]+)"/.exec(reason) ?? [];
  return webhook ? `the webhook ${webhook} does not answer` : (status ?? reason);
}

export function connect(
  endpoint: Endpoint,
  references: readonly References[] | undefined,
  listener: Listener,
): ClusterReader {
  let quietUntil = 0;
  const client = new ApiClient(endpoint, (cause, pauseMs) => {
    if (performance.now() < quietUntil) return;
    quietUntil = performance.now() + QUIET_MS;
    listener({ type: 'retry', reason: `${endpoint.context}: ${withoutQuotes(cause)}`, pauseMs });
  });
  return new ClusterReader(client, catalogueOf(references), listener);
}
