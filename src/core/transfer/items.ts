// The objects of a transfer, as far as they are known without a target.

import { isHelmRecord } from '../clusterctl/extras';
import { moveMarkOn, WAS_PAUSED } from '../clusterctl/marks';
import type { Move } from '../clusterctl/move';
import { canPause, isPaused } from '../clusterctl/pausing';
import { isExtra } from '../clusterctl/selection';
import { clusterNameInSecret } from '../clusterctl/softOwners';
import { type Code, type Finding, findingOn } from '../findings/finding';
import { fateOf } from '../findings/review';
import { CLUSTER_NAME_LABEL } from '../graph/impliedReferences';
import { CLUSTER, SECRET } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { idOf, isCluster } from '../kube/object';
import { textAt } from '../util/json';
import { type Prose, say } from '../util/prose';
import { annotating, ownersIn, withoutMarks, withPatch } from './content';
import type { Observed } from './request';

/**
 * `outdated`: the original has changed since it was copied. `reused`: the target has its own. `removed`: the target
 * lacks it, but its controllers may have deleted it, so it is not created. `recreated`: somebody has made a new object
 * in the source under the original's name.
 */
export type ItemState = 'missing' | 'terminating' | 'outdated' | 'copied' | 'reused' | 'removed' | 'recreated';

export interface MoveItem {
  /** As the source or the backup has it. */
  source: KubeObject;
  /** After the mutators, and without a move's marks or pause. */
  sent: KubeObject;
  /** Those of its owners that come before it. */
  owners: MoveItem[];
  /** The Cluster that it is, or is part of. */
  cluster: MoveItem | undefined;
  /** The target's own object will do: this one is cluster-scoped, a backup's added credential, or owned by one. */
  isShared: boolean;
  lane: number;
  /** Consecutive items with the same value may be written concurrently. */
  batch: string;
  copy: KubeObject | undefined;
  state: ItemState;
  /** What a move does with the original. `deleted` means that only this run's memory still has it. */
  fate: 'going' | 'kept' | 'deleted';
}

/** Leaves out owners that are terminating in the target, or the copy would be garbage-collected. */
export const lastingOwnersOf = ({ owners }: MoveItem): MoveItem[] =>
  owners.filter(({ state }) => state !== 'terminating');

/** The object as a backup stores it. */
export function savedOf({ source, sent }: MoveItem): KubeObject {
  const mark = moveMarkOn(source);
  const wasPaused = canPause(source) && (mark ? mark.wasPaused : isPaused(source));
  return wasPaused ? withPatch(sent, annotating({ [WAS_PAUSED]: '' })) : sent;
}

/** The id of the object's Cluster, from its label or from a Secret's name such as `east-ca`. */
function namedCluster({ groupKind, namespace, name, labels }: KubeObject): string {
  const cluster = labels[CLUSTER_NAME_LABEL] ?? (groupKind === SECRET ? clusterNameInSecret(name) : undefined);
  return cluster ? idOf(CLUSTER, namespace, cluster) : '';
}

/** With `--cluster`, a shared object can have owners that do not move. */
function withoutStayingOwners(sent: KubeObject, move: Move | undefined): KubeObject {
  const stays = (uid: string): boolean =>
    move?.discovery.spared.has(move.graph.inventory.withUid(uid) ?? sent) ?? false;
  if (!sent.ownerReferences.some(({ uid }) => stays(uid))) return sent;
  return withPatch(sent, { metadata: { ownerReferences: ownersIn(sent).filter((one) => !stays(textAt(one, 'uid'))) } });
}

/** Every planned object in plan order, as for an empty target. `deleted` have left the source during this run. */
export function itemsOf(
  { plan, review: { context } }: Observed,
  results: ReadonlyMap<KubeObject, KubeObject> | undefined,
  deleted: readonly MoveItem[] = [],
): MoveItem[] {
  const { move, graph } = plan.assignment;
  const lanes = new Map(plan.lanes.flatMap((objects, lane) => objects.map((one) => [one, lane] as const)));
  const planned = Array.from(lanes, ([source, lane]): MoveItem => {
    const sent = withoutMarks(withoutStayingOwners(results?.get(source) ?? source, move));
    const batch = `${lane} ${plan.weightOf(source)} ${source.groupKind}`;
    const isCredential = move !== undefined && isExtra(source, move.discovery, move.ownership) && !isHelmRecord(source);
    const isShared = isCredential || graph.inventory.isClusterScoped(source);
    const fate = fateOf(source, context) === 'kept' ? 'kept' : 'going';
    return {
      source,
      sent,
      owners: [],
      cluster: undefined,
      isShared,
      lane,
      batch,
      copy: undefined,
      state: 'missing',
      fate,
    };
  });
  const items = [...planned, ...deleted.map((one): MoveItem => ({ ...one, fate: 'deleted' }))].sort(
    (a, b) => a.lane - b.lane,
  );
  const clusters = new Map(items.filter(({ source }) => isCluster(source)).map((one) => [one.source.id, one]));
  const earlier = new Map<string, MoveItem>();
  for (const item of items) {
    const { source, sent, lane } = item;
    const owners = sent.ownerReferences.flatMap(({ uid }) => earlier.get(uid) ?? []);
    item.owners = owners;
    item.cluster = isCluster(source)
      ? item
      : (owners.find(({ cluster }) => cluster)?.cluster ?? clusters.get(namedCluster(source)));
    // The target's own Cluster never stands in, whatever owns it, because it may be running.
    item.isShared = !isCluster(source) && (item.isShared || owners.some(({ isShared }) => isShared));
    // Outside move lanes, an owner can stand right before its dependent.
    if (owners.some((owner) => owner.lane === lane)) item.batch += ` after ${owners.map(({ sent }) => sent.uid)}`;
    if (sent.uid && !earlier.has(sent.uid)) earlier.set(sent.uid, item);
  }
  return items;
}

/** Reports the items that no target could accept. */
export function faultsIn(items: readonly MoveItem[]): Finding[] {
  const byUid = new Map(items.map((item) => [item.sent.uid, item]));
  return items.flatMap((item) => {
    const { source, sent, owners, state } = item;
    const fault = (code: Code, title: string, message: Prose): Finding =>
      findingOn(source, code, { cause: title, title: [title], message, isFatal: true });
    const absent = sent.ownerReferences.find(({ uid }) => !owners.some((owner) => owner.sent.uid === uid));
    if (state !== 'missing' && state !== 'outdated') return [];
    if (sent.generated)
      return fault('not-restorable', 'Objects have no name', say`${source} could not be created safely.`);
    if (sent.uid && byUid.get(sent.uid) !== item)
      return fault('duplicate', 'Objects share a uid', say`The dependents of ${source} could not be told apart.`);
    if (!absent) return [];
    return absent.uid && byUid.has(absent.uid)
      ? fault(
          'order-hazard',
          'Objects would come before their owner',
          say`${source} would come before ${absent.kind} ${absent.name}. Use ${{ code: '--lanes move' }}.`,
        )
      : fault(
          'broken-owner',
          'Objects name an owner that does not move',
          say`The target would delete ${source}, since it would lack ${absent.kind} ${absent.name}.`,
        );
  });
}
