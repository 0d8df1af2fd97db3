import { type KubeObject, splitGroupKind } from '../kube/object';
import type { Assignment, Lane, Pulls } from '../lanes/assignment';
import type { FullOrder } from '../order/kindOrder';
import { Matcher } from '../order/matching';
import type { Arranged, Sequence } from '../order/pins';
import { orderOfPreset } from '../order/presets';
import { TIE_BREAKS, type TieKey, tieRanks } from '../order/tieBreaks';
import { groupBy, sortedBy } from '../util/collections';

/** Lanes, each in the order of creating or of deleting. */
export interface Plan extends Arranged<FullOrder> {
  assignment: Assignment;
  tieKeys: readonly TieKey[];
  /** The same lanes under other rules with the same tie-break. */
  rearrange(order: FullOrder): Plan;
}

type Ties = Pick<FullOrder, 'tieBreak' | 'reversesTies'>;

/** Sorts by the tie-break once. The function that it returns only has to bucket by weight. */
export function arranger(assignment: Assignment, { tieBreak, reversesTies }: Ties): (order: FullOrder) => Plan {
  const { objects, groupKinds } = assignment.graph.inventory;
  const { keys, alwaysFirst } = TIE_BREAKS[tieBreak];
  const tieKeys = keys(objects);
  const ranks = tieRanks(objects, tieKeys).map((rank) => (reversesTies ? objects.length - 1 - rank : rank));
  const rankOf = (object: KubeObject): number => ranks[object.index] ?? 0;
  // Indexes, not objects, since visiting objects in this order would miss the processor's cache on every edit.
  const presorted = assignment.lanes.map(({ members }) =>
    members.map(({ index }) => index).sort((a, b) => (ranks[a] ?? 0) - (ranks[b] ?? 0)),
  );
  const groupsByKind = groupBy(groupKinds, (groupKind) => splitGroupKind(groupKind).kind);
  const isShared = (kind: string): boolean => (groupsByKind.get(kind)?.length ?? 0) > 1;

  return function rearrange(order) {
    const matcher = new Matcher(order);
    const weights = new Int32Array(objects.length);
    const bucketAt = new Int32Array(objects.length);
    const ownBucket = reversesTies ? 2 + order.first.length + order.last.length : 0;
    for (const object of objects) {
      const weight = matcher.weightOf(object);
      weights[object.index] = weight;
      bucketAt[object.index] = object.groupKind === alwaysFirst ? ownBucket : 1 + order.first.length + weight;
    }
    const weightOf = (object: KubeObject): number => weights[object.index] ?? 0;
    const lanes = assignment.lanes.map((lane, index) =>
      withToolRules(lane, bucketed(objects, presorted[index] ?? [], bucketAt)),
    );
    return { assignment, order, lanes, tieKeys, weightOf, rankOf, isShared, rearrange };
  };
}

export function arrange(assignment: Assignment, order: FullOrder): Plan {
  return arranger(assignment, order)(order);
}

/** Each planned object once, where it first comes. */
export function sequenceOf({ lanes }: Plan): KubeObject[] {
  return [...new Set(lanes.flat())];
}

function bucketed(objects: Sequence, indexes: readonly number[], bucketAt: Int32Array): Sequence {
  const buckets: KubeObject[][] = [];
  for (const index of indexes) {
    const object = objects[index];
    const bucket = bucketAt[index] ?? 0;
    buckets[bucket] ??= [];
    // A truthiness test would load the object from memory.
    if (object !== undefined) buckets[bucket].push(object);
  }
  // `concat` is many times faster than `flat`, and there are only as many buckets as rules.
  return ([] as KubeObject[]).concat(...Object.values(buckets));
}

const HELM_INSTALL = new Matcher(orderOfPreset('helm'));

/** Helm sorts its hooks once, at install, so hooks with the same name keep that order in an uninstall. */
const asInstalled = (hooks: Sequence): Sequence =>
  sortedBy(hooks, ({ kind }) => kind).sort((a, b) => HELM_INSTALL.weightOf(a) - HELM_INSTALL.weightOf(b));

/** The hooks of one weight, as an uninstall runs them. No rule changes that. */
export const asRun = (hooks: Sequence): Sequence => sortedBy(asInstalled(hooks), ({ name }) => name);

function withToolRules({ members, fixed, creates, pulls = [] }: Lane, sorted: Sequence): Sequence {
  if (fixed?.by === 'input') return members;
  if (fixed) return creates ? asRun(members) : sortedBy(sorted, ({ name }) => name);
  return pulls.reduce(pulledForward, sorted);
}

function pulledForward(sorted: Sequence, { neededBy, arrivals }: Pulls): Sequence {
  const unplaced = new Set(sorted);
  const result: KubeObject[] = [];
  const place = (object: KubeObject | undefined): void => {
    if (object && unplaced.delete(object)) result.push(object);
  };
  for (const object of sorted) {
    if (arrivals.has(object)) continue;
    place(neededBy(object));
    place(object);
  }
  return result.concat([...unplaced]);
}
