import type { Move } from '../clusterctl/move';
import { type Managers, managersIn } from '../gitops/managers';
import type { Graph } from '../graph/graph';
import { loadedAmong } from '../graph/link';
import type { Reference } from '../graph/reference';
import type { Duplicate } from '../input/collect';
import type { Unrendered } from '../input/needsRendering';
import type { KubeObject } from '../kube/object';
import { ObjectSet } from '../kube/objectSet';
import type { Assignment } from '../lanes/assignment';
import type { StrategyName } from '../lanes/options';
import { type ResourceNamer, resourceNamer } from '../order/resources';
import { append, cached, groupBy, lazy, sortedBy } from '../util/collections';
import type { Finding } from './finding';

/** What the checks share. None of it depends on the order. */
export class CheckContext {
  readonly assignment: Assignment;
  readonly graph: Graph;
  readonly duplicates: readonly Duplicate[];
  readonly needsRendering: readonly Unrendered[];
  /** The objects in any lane. They are in input order, as in memory, so a pass over them is fast. */
  readonly planned: ObjectSet;
  /** Ids of objects that the user copies to the target. */
  readonly copied: ReadonlySet<string>;
  readonly resourceOf: ResourceNamer;
  readonly managers: Managers;

  readonly byId = lazy(() => sortedBy(this.graph.inventory.objects, ({ id }) => id));

  /** Two indexes, since most plans ask only about the few objects that are not planned. */
  private readonly referrersOfRest = lazy(() => this.byTarget((object) => !this.planned.has(object)));
  private readonly referrersOfPlanned = lazy(() => this.byTarget((object) => this.planned.has(object)));

  /** Few objects are ever asked about, so only their lists are sorted. */
  private readonly sortedReferrers = new Map<KubeObject, Reference[]>();

  private readonly owned = lazy(() => this.byOwner(this.byId()));

  private readonly unselected = lazy(() => {
    const objects = this.graph.inventory.objects.filter((object) => !this.assignment.move?.selected.has(object));
    return this.byOwner(sortedBy(objects, ({ id }) => id));
  });

  /** Objects that stay while all their owners go, at any depth. The source's garbage collector deletes them. */
  readonly lost = lazy((): ReadonlySet<KubeObject> => {
    const { move, excluded } = this.assignment;
    const lost = new Set<KubeObject>();
    const isGone = (owner: KubeObject | undefined): boolean =>
      owner !== undefined && (lost.has(owner) || (this.planned.has(owner) && !move?.kept.has(owner)));
    const pending = move ? excluded.map(({ object }) => object) : [];
    for (const object of pending) {
      const owners = this.graph.ownersOf(object);
      if (lost.has(object) || this.planned.has(object) || owners.length === 0 || !owners.every(({ to }) => isGone(to)))
        continue;
      lost.add(object);
      for (const dependent of this.ownedBy(object)) pending.push(dependent);
    }
    return lost;
  });

  constructor(
    assignment: Assignment,
    { duplicates, needsRendering }: Pick<CheckContext, 'duplicates' | 'needsRendering'>,
    copied: readonly string[],
  ) {
    this.assignment = assignment;
    this.graph = assignment.graph;
    this.managers = managersIn(this.graph.inventory);
    this.duplicates = duplicates;
    this.needsRendering = needsRendering;
    this.copied = new Set(copied);
    const { objects } = this.graph.inventory;
    const inLanes = new ObjectSet(objects.length);
    for (const { members } of assignment.lanes) for (const object of members) inLanes.add(object);
    this.planned = new ObjectSet(
      objects.length,
      objects.filter((object) => inLanes.has(object)),
    );
    this.resourceOf = resourceNamer(objects);
  }

  /** The stated references to an object, sorted by the referrer's id. */
  referencesTo(object: KubeObject): readonly Reference[] {
    const referrers = this.planned.has(object) ? this.referrersOfPlanned : this.referrersOfRest;
    return cached(this.sortedReferrers, object, () => sortedBy(referrers().get(object) ?? [], ({ from }) => from.id));
  }

  /** Loaded owners as Kubernetes sees them: no soft ones. */
  ownersOf(object: KubeObject): KubeObject[] {
    return loadedAmong(this.graph.ownersOf(object));
  }

  ownedBy(owner: KubeObject): readonly KubeObject[] {
    return this.owned().get(owner) ?? [];
  }

  unselectedBelow(owner: KubeObject): readonly KubeObject[] {
    return this.unselected().get(owner) ?? [];
  }

  arrives(object: KubeObject): boolean {
    return this.planned.has(object) || this.copied.has(object.id);
  }

  /** Whether the object stays behind with no known reference to it from anything that moves. */
  isUnclaimed(object: KubeObject): boolean {
    return (
      !this.arrives(object) &&
      !this.referencesTo(object).some(({ basis, from }) => basis === 'table' && this.arrives(from))
    );
  }

  inBackup(object: KubeObject): boolean {
    return this.assignment.move?.discovery.inBackup(object) ?? object.inBackup;
  }

  /** Whether the object comes from a dump of a running cluster, and not from a template or a backup. */
  isLive(object: KubeObject): boolean {
    return object.uid !== '' && !this.inBackup(object);
  }

  private byTarget(isWanted: (target: KubeObject) => boolean): Map<KubeObject | undefined, Reference[]> {
    const { graph } = this;
    const leadsThere = (one: Reference): boolean => one.to !== undefined && isStated(one) && isWanted(one.to);
    return groupBy(graph.referencesAmong(graph.inventory.objects, leadsThere), ({ to }) => to);
  }

  private byOwner(objects: readonly KubeObject[]): Map<KubeObject, KubeObject[]> {
    const index = new Map<KubeObject, KubeObject[]>();
    for (const object of objects) for (const owner of this.ownersOf(object)) append(index, owner, object);
    return index;
  }
}

export function isStated({ basis }: Reference): boolean {
  return basis === 'table' || basis === 'guessed';
}

/** A required reference that is only guessed from its field's name. */
export function isSuspect({ basis, optional }: Reference): boolean {
  return basis === 'guessed' && !optional;
}

export function isDependsOn({ basis, from, path }: Reference): boolean {
  return basis === 'table' && from.group.endsWith('.fluxcd.io') && path.startsWith('spec.dependsOn');
}

/** Neither optional nor guessed. */
export function isFirm({ basis, optional }: Reference): boolean {
  return basis === 'table' && !optional;
}

export type Check = (context: CheckContext, lanes: StrategyName) => Finding[];

export function ofMove(check: (move: Move, context: CheckContext) => Finding[]): Check {
  return (context) => (context.assignment.move ? check(context.assignment.move, context) : []);
}
