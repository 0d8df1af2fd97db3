// The state of a transfer and of each of its objects. Steps and findings are derived from it.

import { clusterBoundBy } from '../clusterctl/bindings';
import { DELETE_FOR_MOVE, moveMarkOn } from '../clusterctl/marks';
import { canPause, isPaused } from '../clusterctl/pausing';
import { isCertificate } from '../clusterctl/softOwners';
import { Inventory } from '../graph/inventory';
import type { KubeObject } from '../kube/object';
import { isBeingDeleted, isCluster, versionOf } from '../kube/object';
import { type Descendants, descendantsIn } from '../target/descendants';
import { differs } from '../target/difference';
import type { Interruption } from '../target/interruption';
import { canGoBack } from '../target/interruption';
import { lossesIn, sameContent, withoutMarks } from './content';
import type { ItemState, MoveItem } from './items';
import { itemsOf, lastingOwnersOf } from './items';
import type { Observed, TransferRequest } from './request';

/** An object with more rewrites or conflicts than this is reported as `keeps-changing`. */
const MAX_SETBACKS = 4;

/** What a run remembers between rounds. A resume starts without it, so safety must rest on the marks. */
export interface Memory {
  /** Each item with a current copy, by the original's uid. It lets a copy be recreated after the original is deleted. */
  sent: Map<string, MoveItem>;
  /** By id, every copy that has been seen since the commit. */
  arrived: Map<string, KubeObject>;
  /** The ids that the source should no longer have in the end, each with the original's uid if that was seen. */
  cleared: Map<string, string>;
  /** By id, one reason for each write or conflict. Too many mean that the object keeps changing. */
  setbacks: Map<string, string[]>;
  /** The uids of the objects that the first round expected the garbage collector to delete. */
  doomed?: ReadonlySet<string>;
  /** Decided once, because a pause that outlasts this run's marks would look like clusterctl's. */
  adopts?: boolean;
}

export interface Situation {
  request: TransferRequest;
  reading: Observed;
  memory: Memory;
  /** What was read of the source, or what the backup holds. */
  origin: Inventory;
  /** What was read of the target. It is empty without one. */
  target: Inventory;
  /** Finds the dependents of objects in the target. */
  below: Descendants;
  interruption: Interruption | undefined;
  /** The target's objects that this transfer created. */
  copies: readonly KubeObject[];
  items: MoveItem[];
  /** A rollback is no longer possible, and nothing is removed from the target. */
  isCommitted: boolean;
  /** The transfer was committed by a run that had verified every copy. */
  isVerified: boolean;
  /** This run finishes a move that clusterctl began. */
  adopts: boolean;
  /** Copies whose originals somebody else has deleted, before the move had verified them all. */
  orphans: KubeObject[];
}

export const runs = (copy: KubeObject | undefined): boolean => copy !== undefined && isCluster(copy) && !isPaused(copy);

/** The latest reason, if the object has been rewritten or in conflict too often. */
export function whyItKeepsChanging({ source, sent }: MoveItem, { setbacks }: Memory): string | undefined {
  const reasons = setbacks.get(source.id) ?? setbacks.get(sent.id) ?? [];
  return reasons.length > MAX_SETBACKS ? reasons.at(-1) : undefined;
}

/** For a copy from an earlier run. Its extra fields count as defaults, unless the original has changed since. */
function differsFromOriginal({ source, sent }: MoveItem, copy: KubeObject): boolean {
  if (lossesIn(sent, copy).length > 0) return true;
  if (moveMarkOn(copy)?.originalVersion === versionOf(source.body)) return false;
  // clusterctl replaces all of an original's annotations with delete-for-move.
  const counts = (path: string): boolean =>
    !(DELETE_FOR_MOVE in source.annotations && path.startsWith('metadata.annotations'));
  return lossesIn(withoutMarks(copy), sent).some(counts);
}

export const hasItsOwners = (item: MoveItem, copy: KubeObject): boolean =>
  lastingOwnersOf(item).every((owner) => copy.ownerReferences.some(({ uid }) => uid === owner.copy?.uid));

function stateOf(
  item: MoveItem,
  { request, memory, interruption, isCommitted }: Situation,
  isTaken: boolean,
): ItemState {
  const { source, copy, cluster, owners, fate } = item;
  const isComplete = interruption?.isComplete === true;
  const parents = cluster && cluster !== item ? [cluster, ...owners] : owners;
  const isNew = isTaken || interruption?.recreated.has(source);
  if (fate !== 'deleted' && (isNew || (!copy && parents.some(({ state }) => state === 'recreated'))))
    return 'recreated';
  // Once a move is complete, an object without a copy has appeared in the source since, and is not moved.
  const isLate = isComplete && request.kind === 'move' && fate !== 'deleted';
  const isReleased = runs(cluster?.copy) || (isComplete && cluster !== undefined && !cluster.copy);
  if (!copy || (isReleased && isBeingDeleted(copy.body)))
    return isLate || isReleased || owners.some(({ state }) => state === 'removed') ? 'removed' : 'missing';
  if (!interruption?.copies.has(copy)) return 'reused';
  if (isBeingDeleted(copy.body)) return 'terminating';
  if (fate === 'deleted' && !isReleased && isNewLoss(item, copy, memory)) return 'outdated';
  if (isReleased || isComplete || (isCommitted && (fate !== 'going' || isBeingDeleted(source.body)))) return 'copied';
  // A ClusterResourceSet creates an empty binding even for a paused Cluster.
  if (clusterBoundBy(copy) && !moveMarkOn(copy)?.originalVersion && differs(item.sent, copy)) return 'outdated';
  if (request.kind === 'restore') return 'copied';
  const earlier = memory.sent.get(source.uid);
  const isCurrent = earlier ? sameContent(earlier.source, source) : !differsFromOriginal(item, copy);
  // A plugin need not give the same result twice.
  if (earlier && isCurrent) item.sent = { ...earlier.sent, ownerReferences: item.sent.ownerReferences };
  const hasOwners = hasItsOwners(item, copy) && (isCommitted || !lostAnOwner(item, copy));
  return isCurrent && hasOwners ? 'copied' : 'outdated';
}

/** Whether the copy has lost a field since it was verified. */
function isNewLoss({ sent }: MoveItem, copy: KubeObject, { arrived }: Memory): boolean {
  const verified = arrived.get(copy.id);
  const isSame = !verified || versionOf(verified.body) === versionOf(copy.body);
  return !isSame && lossesIn(sent, copy).length > lossesIn(sent, verified).length;
}

/** Whether the original has lost an owner that the copy still has. */
function lostAnOwner({ source, owners }: MoveItem, copy: KubeObject): boolean {
  return copy.ownerReferences.length > owners.length && moveMarkOn(copy)?.originalVersion !== versionOf(source.body);
}

export function situationOf(reading: Observed, request: TransferRequest, memory: Memory): Situation {
  const { interruption: found, sides } = reading.target ?? {};
  const isUndone = request.intent === 'rollback' && memory.adopts === false && !found?.mark;
  const interruption = isUndone ? undefined : found;
  const origin = reading.plan.assignment.graph.inventory;
  const target = sides?.target ?? new Inventory([]);
  const isCommitted = interruption !== undefined && !canGoBack(interruption.stage);
  const copies = [...(interruption?.copies ?? [])];
  const deleted = [...memory.sent.values()].filter(
    ({ source, fate }) => (isCommitted || isCertificate(source)) && fate !== 'kept' && !origin.withUid(source.uid),
  );
  const items = itemsOf(reading, reading.mutation?.results, deleted);
  const marks = copies.filter(canPause).flatMap((one) => moveMarkOn(one) ?? []);
  const isVerified =
    isCommitted &&
    (marks.some(({ counts, isComplete }) => counts || isComplete) || !marks.some(({ version }) => version));
  const situation: Situation = {
    request,
    reading,
    memory,
    origin,
    target,
    below: descendantsIn(target),
    interruption,
    copies,
    items,
    isCommitted,
    isVerified,
    adopts:
      memory.adopts ??
      (request.intent !== 'start' && interruption !== undefined && (interruption.mark?.adopts ?? !interruption.mark)),
    orphans: isVerified ? [] : (interruption?.gone.filter((one) => !clusterBoundBy(one)) ?? []),
  };
  const taken = new Set(deleted.map(({ source }) => source.id));
  for (const item of items)
    item.copy = item.fate === 'deleted' ? target.withId(item.sent.id) : sides?.copyOf(item.source);
  for (const item of items) {
    const state = stateOf(item, situation, taken.has(item.source.id));
    const givesUp = whyItKeepsChanging(item, memory) !== undefined && (state === 'missing' || state === 'outdated');
    item.state = givesUp ? (state === 'missing' ? 'removed' : 'copied') : state;
    // If a different object of the target is reused, the original is the only one with its content, so it is kept.
    const isUnique = item.state === 'reused' && item.copy !== undefined && differs(item.sent, item.copy);
    const staysPut = request.kind === 'restore' || interruption?.isComplete || isUnique;
    if (item.fate === 'going' && (staysPut || item.state === 'recreated' || item.state === 'removed'))
      item.fate = 'kept';
  }
  // Cluster API refuses to delete a class that is in use.
  const { move } = reading.plan.assignment;
  const staying = items.filter(({ source, state }) => state === 'recreated' && isCluster(source));
  const inUse = new Set(staying.map(({ source }) => move?.discovery.classOf(source)?.to));
  for (const item of items) if (item.fate === 'going' && inUse.has(item.source)) item.fate = 'kept';
  return situation;
}
