// A write, as data, and the orders in which writes have to come.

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
 * `mark` records progress or takes a copy over, and `commit` closes the way back. `release` takes off owners that will be
 * deleted, and `link` gives a reused object its owners. `finish` takes the marks off.
 */
export type PatchAction = 'pause' | 'mark' | 'commit' | 'release' | 'link' | 'finish' | 'unpause';

/** `object` is as it was read, and the write fails if it is no longer so. For a create, it is what will be sent. */
export type Step = { side: Side; object: KubeObject; item?: MoveItem } & (
  | { action: 'create-namespace' }
  | { action: 'create' | 'update'; item: MoveItem; mark: MoveMark }
  | { action: PatchAction; patch: Mapping }
  /** `twin` is its counterpart in the other cluster, without which it must not go. */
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

/** Runs of neighbours with the same key. */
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

/** Dependents first, and Clusters after their Secrets, so that no controller finds a part without its pause. */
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

/** Keeps from the garbage collector those of `objects` that something of `going` owns. */
export function releaseSteps(side: Side, objects: readonly KubeObject[], going: readonly KubeObject[]): Step[] {
  const uids = new Set(going.map(({ uid }) => uid));
  return objects
    .filter(({ uid, ownerReferences }) => !uids.has(uid) && ownerReferences.some((owner) => uids.has(owner.uid)))
    .map((object) => {
      const ownerReferences = ownersIn(object).filter((owner) => !uids.has(textAt(owner, 'uid')));
      return patching('release', side, object, { metadata: { ownerReferences } });
    });
}
