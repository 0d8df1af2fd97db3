import type { Graph } from '../graph/graph';
import { type Inventory, isKnownToLack } from '../graph/inventory';
import { mentionsIn } from '../graph/mentions';
import type { Reference } from '../graph/reference';
import { CLUSTER, CLUSTER_CLASS, PROVIDER, SECRET } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { ObjectSet } from '../kube/objectSet';
import { type ProviderRecord, providersIn, RECORD_KINDS } from '../kube/providerRecords';
import { cached, groupBy, sortedBy } from '../util/collections';
import type { Assumed } from './assumed';
import { isUnattached } from './extras';
import { type KindFacts, kindFacts } from './labels';
import { does, releaseFor } from './releases';

const USUAL_PROVIDER_NAMESPACES = ['capa', 'capz', 'capg', 'capv', 'capo', 'capm3', 'capd'].map(
  (name) => `${name}-system`,
);

/** The namespaces of the best-known providers, and of each infrastructure provider whose kinds are loaded. */
function usualProviderNamespaces({ groupKinds, catalogue }: Inventory): string[] {
  const controllers = groupKinds.flatMap((groupKind) => catalogue.of(groupKind).file?.controller ?? []);
  const own = controllers
    .filter(({ provider }) => provider?.startsWith('infrastructure-'))
    .map(({ namespace }) => namespace);
  return [...new Set([...USUAL_PROVIDER_NAMESPACES, ...own.sort()])];
}

/** Whether the input shows which providers are installed. The operator's objects count, as it writes no Providers. */
export const showsInventory = (inventory: Inventory): boolean =>
  isKnownToLack(inventory, PROVIDER) || RECORD_KINDS.some((kind) => inventory.ofKind(kind).length > 0);

/** What clusterctl lists before it decides anything: `Discovery` in objectgraph.go, cluster-api ae7ff04. */
export class Discovery {
  readonly graph: Graph;
  /** Empty means all namespaces. */
  readonly namespace: string;
  readonly providers: readonly ProviderRecord[];
  /** The clusterctl release to simulate. Empty means the latest. */
  readonly release: string;
  readonly providerNamespaces: readonly string[];
  seen: ObjectSet;
  /** Objects that `--cluster` leaves for the other Clusters. They are taken out of `seen`. */
  readonly spared = new Set<KubeObject>();
  /** Classes from another namespace, and their templates, that are not in the input. */
  unfetched: Reference[] = [];
  private readonly assumed: Assumed;
  private readonly kinds = new Map<string, KindFacts>();

  constructor(graph: Graph, namespace: string, assumed: Assumed) {
    this.graph = graph;
    this.namespace = namespace;
    this.assumed = assumed;
    this.providers = providersIn(graph.inventory);
    this.release = releaseFor(graph.inventory);
    const namespaces = showsInventory(graph.inventory)
      ? this.providers
          .filter(({ type, installer }) => type === 'InfrastructureProvider' && installer === 'clusterctl')
          .map(({ object }) => object.namespace)
      : (assumed.providerNamespaces ?? usualProviderNamespaces(graph.inventory));
    this.providerNamespaces = does(this.release, 'readsProviderSecrets') ? namespaces : [];
    this.seen = new ObjectSet(graph.inventory.objects.length);
    for (const object of graph.inventory.managed) {
      if (this.inBackup(object) || (this.factsOf(object.groupKind).labels !== 'unseen' && this.inScope(object))) {
        this.seen.add(object);
      }
    }
    this.fetchForeignClasses();
  }

  factsOf(groupKind: string): KindFacts {
    return cached(this.kinds, groupKind, () => kindFacts(groupKind, this.graph.inventory, this.assumed));
  }

  spare(objects: Iterable<KubeObject>): void {
    for (const object of objects) this.spared.add(object);
    for (const object of this.mentionedExtras()) this.spared.delete(object);
    const rest = this.seen.objects.filter((object) => !this.spared.has(object));
    this.seen = new ObjectSet(this.graph.inventory.objects.length, rest);
    this.unfetched = this.unfetched.filter(({ from }) => this.seen.has(from));
  }

  inBackup(object: KubeObject): boolean {
    return this.assumed.backup ?? object.inBackup;
  }

  /** Whether clusterctl looks where the object is, whatever its kind. */
  inScope(object: KubeObject): boolean {
    const namespace = this.graph.namespaceOf(object);
    return (
      this.namespace === '' ||
      namespace === '' ||
      namespace === this.namespace ||
      (object.groupKind === SECRET && this.providerNamespaces.includes(namespace))
    );
  }

  seenOfKind(groupKind: string): KubeObject[] {
    return this.graph.inventory.ofKind(groupKind).filter((object) => this.seen.has(object));
  }

  classOf(cluster: KubeObject): Reference | undefined {
    return this.graph.referencesOf(cluster).find(({ address }) => address.groupKind === CLUSTER_CLASS);
  }

  /** Secrets and ConfigMaps in a backup that a chosen object mentions by name, with no known reference. */
  private mentionedExtras(): KubeObject[] {
    const extras = groupBy(
      [...this.spared].filter((one) => this.inBackup(one) && isUnattached(one)),
      ({ name }) => name,
    );
    return (extras.size > 0 ? this.seen.objects : [])
      .filter((one) => !this.spared.has(one))
      .flatMap((one) => mentionsIn(one, this.graph.inventory, (name) => extras.has(name)))
      .flatMap(({ name }) => extras.get(name) ?? []);
  }

  private fetchForeignClasses(): void {
    const fetched = new Set<KubeObject>();
    const fetch = (reference: Reference): void => {
      if (reference.to) this.seen.add(reference.to);
      else this.unfetched.push(reference);
    };
    for (const cluster of sortedBy(this.seenOfKind(CLUSTER), ({ id }) => id)) {
      const reference = this.classOf(cluster);
      if (!reference || reference.address.namespace === this.namespace) continue;
      fetch(reference);
      if (!reference.to || fetched.has(reference.to)) continue;
      fetched.add(reference.to);
      for (const template of this.graph.referencesOf(reference.to)) {
        if (template.rule?.fetchedWithClass) fetch(template);
      }
    }
  }
}
