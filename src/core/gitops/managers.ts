// Who else writes an object, and whether that has been stopped.

import type { Inventory } from '../graph/inventory';
import { CLUSTER } from '../kube/kinds';
import { isBeingDeleted, type KubeObject } from '../kube/object';
import { append, cached, lazy, sortedBy } from '../util/collections';
import { ARGO_APPLICATION, ARGO_APPLICATION_SET } from './argocd';
import { writersOf } from './fieldManagers';
import { FLEET } from './fleet';
import { FLUX_KUSTOMIZATION, FLUX_RELEASE } from './flux';
import type { Claim, ManagerKind } from './managerKind';

/** An object has at most one manager from each row: the first that is found. */
const TOOLS: readonly (readonly ManagerKind[])[] = [
  [FLUX_KUSTOMIZATION],
  [FLUX_RELEASE],
  [ARGO_APPLICATION],
  [ARGO_APPLICATION_SET],
  FLEET,
];
export const MANAGER_KINDS = new Map(TOOLS.flat().map((kind) => [kind.groupKind, kind]));

/** Field managers are read on these alone, so that a shared link need not hold those of every object. */
export const KINDS_WITH_WRITERS = [CLUSTER, ...MANAGER_KINDS.keys()];

export interface Management {
  kind: ManagerKind;
  /** Undefined if the object names a manager that is not loaded. */
  manager: KubeObject | undefined;
  claim: Claim | undefined;
  /** The object names this manager, whose inventory does not list it. A manager of that name elsewhere may apply it. */
  isFormer: boolean;
}

/**
 * What a manager will do. `resumed`: it is suspended, but the manager `by` will undo that. `unseen`: the manager, or
 * the `by` that decides, is not loaded.
 */
export interface Stance {
  state: 'applies' | 'prunes' | 'resumed' | 'unseen' | 'suspended';
  by?: Management;
}

/** Whether the tool has left any trace on the object. */
export function hasSignOf(kind: ManagerKind, object: KubeObject): boolean {
  return kind.claimOn(object) !== undefined || isWrittenBy(kind, object);
}

const isWrittenBy = ({ fieldManagers }: ManagerKind, object: KubeObject): boolean =>
  KINDS_WITH_WRITERS.includes(object.groupKind) && writersOf(object).some((name) => fieldManagers.includes(name));

const NONE: readonly never[] = [];
/** An app of apps is rarely three deep. */
const MAX_DEPTH = 8;

/** The managers among one cluster's objects. */
class Managers {
  private readonly listings = lazy(() => {
    const byObject = new Map<string, KubeObject[]>();
    const listers = new Set<KubeObject>();
    for (const kind of MANAGER_KINDS.values())
      for (const manager of this.inventory.ofKind(kind.groupKind))
        for (const id of kind.inventoryOf?.(manager) ?? []) {
          append(byObject, id, manager);
          listers.add(manager);
        }
    return { byObject, listers };
  });
  private readonly byName = lazy(() => {
    const index = new Map<string, KubeObject[]>();
    for (const groupKind of MANAGER_KINDS.keys())
      for (const manager of this.inventory.ofKind(groupKind)) append(index, manager.name, manager);
    return index;
  });
  private readonly applied = lazy(() => {
    const index = new Map<KubeObject, KubeObject[]>();
    for (const object of this.byName().size > 0 ? this.inventory.objects : [])
      for (const manager of this.applying(object)) append(index, manager, object);
    return index;
  });
  private readonly ofManagers = new Map<KubeObject, readonly Management[]>();

  constructor(private readonly inventory: Inventory) {}

  /** The object may come from another cluster, to find out who would manage it here. */
  of(object: KubeObject): readonly Management[] {
    let found: readonly Management[] = NONE;
    for (const kinds of TOOLS) {
      const management = this.among(kinds, object);
      if (management) found = [...found, management];
    }
    return found;
  }

  applying(object: KubeObject): KubeObject[] {
    return this.of(object).flatMap(({ manager, isFormer }) => (manager && !isFormer ? manager : []));
  }

  /** What each manager applies. */
  byManager(): ReadonlyMap<KubeObject, readonly KubeObject[]> {
    return this.applied();
  }

  /** The other managers that apply this one. Flux's first Kustomization applies itself, which does not count. */
  parentsOf(manager: KubeObject): readonly Management[] {
    return cached(this.ofManagers, manager, () => this.of(manager).filter(({ isFormer }) => !isFormer));
  }

  /** These objects' managers, and theirs in turn. */
  above(objects: readonly KubeObject[]): Set<KubeObject> {
    const found = new Set<KubeObject>();
    for (const object of objects) for (const { manager } of this.of(object)) if (manager) found.add(manager);
    for (const child of found) for (const { manager } of this.parentsOf(child)) if (manager) found.add(manager);
    return found;
  }

  /** The managers whose suspension keeps this object from being applied: its own, and those that would resume them. */
  reliedOn(object: KubeObject): Set<KubeObject> {
    const found = new Set(this.applying(object));
    for (const child of found)
      for (const { kind, manager } of this.parentsOf(child))
        if (manager && (kind.resumes(child, manager) || kind.exemption?.(child, manager)?.object !== child))
          found.add(manager);
    return found;
  }

  stanceOf({ kind, manager }: Pick<Management, 'kind' | 'manager'>, depth = 0): Stance {
    if (!manager) return { state: 'unseen' };
    if (isBeingDeleted(manager.body)) return { state: kind.cascades(manager) ? 'prunes' : 'suspended' };
    if (!kind.isSuspended(manager)) return { state: 'applies' };
    const parents = (depth < MAX_DEPTH ? this.parentsOf(manager) : [])
      .filter((by) => by.kind.resumes(manager, by.manager))
      .map((by) => ({ by, state: this.stanceOf(by, depth + 1).state }))
      .filter(({ state }) => state !== 'suspended');
    const { by, state } = parents.find((one) => one.state !== 'unseen') ?? parents[0] ?? {};
    return by ? { state: state === 'unseen' ? state : 'resumed', by } : { state: 'suspended' };
  }

  private among(kinds: readonly ManagerKind[], object: KubeObject): Management | undefined {
    let fallback: Management | undefined;
    for (const kind of kinds) {
      const claim = kind.claimOn(object);
      const listers = this.listings().byObject.get(object.id) ?? NONE;
      const isWritten = isWrittenBy(kind, object);
      if (!claim && !isWritten && listers.length === 0) continue;
      const isNamed = ({ name, namespace }: KubeObject): boolean =>
        name === claim?.name && (!claim.namespace || !namespace || namespace === claim.namespace);
      const isMeant = (one: KubeObject): boolean =>
        one.groupKind === kind.groupKind &&
        ((isNamed(one) && !claim?.isWeak) || isWritten || kind.isLocal?.(one) === true);
      const named = (this.byName().get(claim?.name ?? '') ?? NONE).filter((one) => isNamed(one) && isMeant(one));
      const listing = listers.filter(isMeant);
      if ([...named, ...listing].includes(object)) continue;
      // A manager's inventory lists the applied objects, and not the tool's lower managers.
      const mayList = !kinds.some(({ groupKind }) => groupKind === object.groupKind) || kinds.length === 1;
      const silent = named.filter((one) => !mayList || !this.listings().listers.has(one));
      const rank = (one: KubeObject): string =>
        [!isNamed(one), !kind.isLocal?.(one), kind.isSuspended(one), one.id].join();
      const [manager] = sortedBy(listing.length > 0 ? listing : silent, rank);
      if (manager) return { kind, manager, claim, isFormer: false };
      if (named[0] && !claim?.isWeak) fallback = { kind, manager: named[0], claim, isFormer: true };
      else if ((claim && !claim.isWeak) || isWritten) fallback ??= { kind, manager: undefined, claim, isFormer: false };
    }
    return fallback;
  }
}

export type { Managers };

const known = new WeakMap<Inventory, Managers>();

export const managersIn = (inventory: Inventory): Managers => cached(known, inventory, () => new Managers(inventory));
