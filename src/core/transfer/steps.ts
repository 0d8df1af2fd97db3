// Writes as data, and the helpers that order them.

import type { MoveMark } from '../clusterctl/marks';
import { canPause, PAUSED_KINDS } from '../clusterctl/pausing';
import { CLUSTER } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { components } from '../util/components';
import type { Mapping } from '../util/json';
import { textAt } from '../util/json';
import { joinPatches, ownersIn } from './content';
import type { MoveItem } from './items';
import type { Side } from './request';

/**
 * `mark` records progress or claims a copy, and `commit` rules out a rollback. `release` removes owners that will be
 * deleted, and `link` adds owners to a reused object. `finish` removes the marks.
 */
export type PatchAction = 'pause' | 'mark' | 'commit' | 'release' | 'link' | 'finish' | 'unpause';

/** The write fails if `object` has changed since it was read. For a create, `object` is what will be sent. */
export type Step = { side: Side; object: KubeObject; item?: MoveItem } & (
  | { action: 'create-namespace' }
  | { action: 'create' | 'update'; item: MoveItem; mark: MoveMark }
  | { action: PatchAction; patch: Mapping }
  /** `twin` is the counterpart in the other cluster, which must exist for the delete to go ahead. */
  | { action: 'delete' | 'remove'; twin: KubeObject | undefined }
);

/** The steps of one batch may run together, and a batch ends before the next begins. */
export type Batches = Step[][];

export const patching = (action: PatchAction, side: Side, object: KubeObject, ...patches: Mapping[]): Step => ({
  action,
  side,
  object,
  patch: joinPatches(...patches),
});

/** Groups consecutive items that have the same key. */
export function runsOf<T>(items: readonly T[], keyOf: (item: T) => string | number): T[][] {
  const runs: T[][] = [];
  let latest: string | number | undefined;
  for (const item of items) {
    const key = keyOf(item);
    if (key !== latest) runs.push([]);
    runs.at(-1)?.push(item);
    latest = key;
  }
  return runs;
}

/** Clusters are paused first and unpaused last, so that none runs beside a paused class. */
export const clustersLast = (objects: readonly KubeObject[]): KubeObject[][] => [
  objects.filter(({ groupKind }) => groupKind !== CLUSTER),
  objects.filter(({ groupKind }) => groupKind === CLUSTER),
];

/** Dependents come first, and Clusters after their Secrets, so that a part never outlives its paused Cluster. */
export function dependentsFirst(objects: readonly KubeObject[]): KubeObject[][] {
  const byUid = new Map(objects.map((one) => [one.uid, one]));
  const ownersOf = (one: KubeObject): KubeObject[] => one.ownerReferences.flatMap(({ uid }) => byUid.get(uid) ?? []);
  const depths = new Map<KubeObject, number>();
  for (const one of components(objects, ownersOf).flat())
    depths.set(one, Math.max(-1, ...ownersOf(one).map((owner) => depths.get(owner) ?? 0)) + 1);
  const rankOf = (one: KubeObject): number =>
    (depths.get(one) ?? 0) * 3 + (canPause(one) ? PAUSED_KINDS.indexOf(one.groupKind) : 2);
  return runsOf(
    objects.toSorted((a, b) => rankOf(b) - rankOf(a)),
    rankOf,
  );
}

/** Removes the ownerReferences to `going`, so that the garbage collector spares `objects`. */
export function releaseSteps(side: Side, objects: readonly KubeObject[], going: readonly KubeObject[]): Step[] {
  const uids = new Set(going.map(({ uid }) => uid));
  return objects
    .filter(({ uid, ownerReferences }) => !uids.has(uid) && ownerReferences.some((owner) => uids.has(owner.uid)))
    .map((object) => {
      const ownerReferences = ownersIn(object).filter((owner) => !uids.has(textAt(owner, 'uid')));
      return patching('release', side, object, { metadata: { ownerReferences } });
    });
}
