import type { CheckContext } from '../findings/context';
import type { Address } from '../graph/directory';
import type { Inventory } from '../graph/inventory';
import { CLUSTER, NAMESPACE } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { idOf } from '../kube/object';
import { lazy } from '../util/collections';
import type { MoveDescription } from './description';

/** A plan beside the objects of a second cluster. */
export class Sides {
  readonly context: CheckContext;
  readonly target: Inventory;
  /** A function, because a comparison is cached while the user edits the order. */
  readonly describe: () => MoveDescription;
  /** The planned objects that the source still has, by id. */
  readonly planned: readonly KubeObject[];
  private readonly results: ReadonlyMap<KubeObject, KubeObject>;
  /** The namespaces that land under another name. */
  readonly renamed = new Map<string, string>();

  /** The source's object for each of the target's that has one. */
  readonly originals = lazy(() => {
    const present = this.context.byId().filter(({ isOnlyOnTarget }) => !isOnlyOnTarget);
    return new Map(present.map((object) => [this.copyOf(object), object]));
  });

  /** `results` are those of the mutators, and `renamed` the namespaces that they are known to rename. */
  constructor(
    context: CheckContext,
    results: ReadonlyMap<KubeObject, KubeObject>,
    renamed: ReadonlyMap<string, string>,
    target: Inventory,
    describe: () => MoveDescription,
  ) {
    this.describe = describe;
    this.context = context;
    this.target = target;
    this.results = results;
    this.planned = context.byId().filter((object) => context.planned.has(object) && !object.isOnlyOnTarget);
    for (const [from, to] of renamed) this.renamed.set(from, to);
    for (const [object, result] of results)
      if (object.groupKind === CLUSTER && result.namespace !== this.landingOf(object.namespace))
        this.renamed.set(object.namespace, result.namespace);
  }

  /** As the target would get it. */
  sent(object: KubeObject): KubeObject {
    return this.results.get(object) ?? object;
  }

  /** Where the objects of this namespace land. */
  landingOf(namespace: string): string {
    return this.renamed.get(namespace) ?? namespace;
  }

  /** The move's namespace in the target. Empty for all namespaces, or for a plan that is not a move. */
  get landing(): string {
    return this.landingOf(this.context.assignment.move?.discovery.namespace ?? '');
  }

  /** The namespaces that the move goes to, and that the target's dump does not show. */
  unshownLandings(): string[] {
    // A dump of one namespace also has what that one uses elsewhere, such as an identity's Secret.
    const unseen = (): KubeObject[] => this.planned.filter((one) => !this.copyOf(one));
    const landings = this.landing ? [this.landing] : unseen().map((one) => this.addressOf(one).namespace);
    return [...new Set(landings)].filter((name) => name && !showsNamespace(this.target, name)).sort();
  }

  addressOf(object: KubeObject): Address {
    const { graph } = this.context;
    const result = this.results.get(object);
    const namespace = result ? graph.namespaceOf(result) : this.landingOf(graph.namespaceOf(object));
    return { groupKind: (result ?? object).groupKind, namespace, name: (result ?? object).name };
  }

  landingIdOf(object: KubeObject): string {
    const { groupKind, namespace, name } = this.addressOf(object);
    return idOf(groupKind, namespace, name);
  }

  /** The target's object at the address where this one would land. */
  copyOf(object: KubeObject): KubeObject | undefined {
    return this.target.withId(this.landingIdOf(object));
  }
}

/** False only if the input is dumps of other namespaces. */
export function showsNamespace(inventory: Inventory, name: string): boolean {
  const records = inventory.records();
  return records.length === 0 || records.some(({ namespace }) => namespace === '' || namespace === name);
}

const BY_CRD = 'crd:';

/** The uid of `kube-system`, or of the Cluster CRD if the role may not read that. Empty if unknown. */
export function identityOf(inventory: Inventory): string {
  const crd = inventory.records().length > 0 ? inventory.crdOf(CLUSTER) : undefined;
  return inventory.clusterScopedNamed(NAMESPACE, 'kube-system')?.uid || (crd?.uid ? BY_CRD + crd.uid : '');
}

/** False only if the two identities show that these are different clusters. */
export const mayBeSame = (one: string, other: string): boolean =>
  one === other || !one || !other || one.startsWith(BY_CRD) !== other.startsWith(BY_CRD);
