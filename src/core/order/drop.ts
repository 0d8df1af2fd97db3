import type { KubeObject } from '../kube/object';
import { type KindOrder, withEntries } from './kindOrder';
import { type Arranged, kindEntry, nameEntry, type Pin, pinsFor, type Sequence, type Split } from './pins';
import type { Selector } from './selector';

/** A card dropped in its own lane. Positions count objects, from 0. */
export interface Drop {
  lane: number;
  from: number;
  count: number;
  /** The card's position after the drop. */
  to: number;
  /** A stack moves its kind in every lane; an object moves alone. */
  as: 'kind' | 'object';
}

export interface Edit<Order> {
  order: Order;
  /** The entries for what was dragged. */
  moved: Selector[];
  /** The entries added to keep everything else in place. */
  pins: Selector[];
}

export type DropResult<Order> =
  | { outcome: 'unchanged' }
  | ({ outcome: 'edit' } & Edit<Order>)
  | { outcome: 'too-many-pins' }
  /** Even the best edit would misplace this object. */
  | { outcome: 'broken'; misplaced: KubeObject; tried: Order };

export const MAX_NAME_PINS = 20;

/**
 * Turns a drop into rules, so that the card lands where it was dropped and nothing else changes order in any lane. Each
 * edit is planned first, and one that fails that test is not offered.
 */
export function editForDrop<Order extends KindOrder>(
  drop: Drop,
  plan: Arranged<Order>,
  rearrange: (order: Order) => readonly Sequence[],
): DropResult<Order> {
  const lane = plan.lanes[drop.lane] ?? [];
  const card = lane.slice(drop.from, drop.from + drop.count);
  const [head] = card;
  if (!head || drop.to === drop.from) return { outcome: 'unchanged' };
  const rest = lane.toSpliced(drop.from, drop.count);
  const isSibling = (object: KubeObject): boolean =>
    object.groupKind === head.groupKind && plan.weightOf(object) === plan.weightOf(head);
  // Where a tie-break interleaves kinds, a stack is only part of its kind, and has to be named object by object.
  const byKind = drop.as === 'kind' && !rest.some(isSibling);
  if (!byKind && card.length > MAX_NAME_PINS) return { outcome: 'too-many-pins' };
  const isDragged = byKind ? isSibling : (object: KubeObject): boolean => card.includes(object);
  const moved = byKind ? [kindEntry(head, plan)] : card.map(nameEntry);

  const expected = rest.slice(0, drop.to).concat(card, rest.slice(drop.to));
  let broken: DropResult<Order> | undefined;
  for (const edit of candidateEdits(drop, rest, moved, isDragged, plan)) {
    const misplaced = firstMisplaced(rearrange(edit.order), plan.lanes, drop.lane, expected, isDragged);
    if (!misplaced) return { outcome: 'edit', ...edit };
    broken ??= { outcome: 'broken', misplaced, tried: edit.order };
  }
  return broken ?? { outcome: 'too-many-pins' };
}

function candidateEdits<Order extends KindOrder>(
  { from, to }: Drop,
  rest: Sequence,
  moved: Selector[],
  isDragged: Split['isDragged'],
  plan: Arranged<Order>,
): Edit<Order>[] {
  const [left, right] = [rest[to - 1], rest[to]].map((object) => object && plan.weightOf(object));
  if (left !== right || left === undefined) {
    const order =
      to < from
        ? withEntries(plan.order, moved, 'before', right ?? 0)
        : withEntries(plan.order, moved, 'after', left ?? 0);
    return [{ order, moved, pins: [] }];
  }
  // Both neighbours have the same weight, so one side has to be pinned to make room between them.
  const [before = [], after = []] = [rest.slice(0, to), rest.slice(to)].map((side) =>
    side.filter((object) => plan.weightOf(object) === left),
  );
  const splits: Split[] = [
    { side: 'front', near: before, far: after, isDragged },
    { side: 'back', near: after, far: before, isDragged },
  ];
  const editsBy = (pinsOf: (split: Split) => Pin[]): Edit<Order>[] =>
    splits
      .map((split) => ({ side: split.side, pinned: pinsOf(split) }))
      .filter(({ pinned }) => pinned.filter(({ wholeKind }) => !wholeKind).length <= MAX_NAME_PINS)
      .sort((a, b) => a.pinned.length - b.pinned.length)
      .map(({ side, pinned }) => {
        const pins = pinned.map(({ object, wholeKind }) => (wholeKind ? kindEntry(object, plan) : nameEntry(object)));
        const order =
          side === 'front'
            ? withEntries(plan.order, [...pins, ...moved], 'before', left)
            : withEntries(plan.order, [...moved, ...pins], 'after', left);
        return { order, moved, pins };
      });
  // Pinning by name affects no other lane, so it can work where pinning whole kinds does not.
  const byName = ({ near }: Split): Pin[] => near.map((object) => ({ object, wholeKind: false }));
  return [...editsBy((split) => pinsFor(split, plan)), ...editsBy(byName)];
}

function firstMisplaced(
  actual: readonly Sequence[],
  previous: readonly Sequence[],
  dropLane: number,
  expected: Sequence,
  isDragged: Split['isDragged'],
): KubeObject | undefined {
  const others = (lane: Sequence = []): Sequence => lane.filter((object) => !isDragged(object));
  for (const [index, lane] of actual.entries()) {
    const wanted = index === dropLane ? expected : others(previous[index]);
    const misplaced = (index === dropLane ? lane : others(lane)).find((object, at) => object !== wanted[at]);
    if (misplaced) return misplaced;
  }
  return undefined;
}
