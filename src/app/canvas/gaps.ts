import type { CardView, DropRequest, LaneView } from '../../view/types';

/** A place for a held card: its lane, and the index that it would have there. */
export interface Gap {
  lane: number;
  index: number;
}

export function findCard(
  swimlanes: readonly LaneView[],
  id: string | undefined,
): { card: CardView; index: number } | undefined {
  const cards = swimlanes.find(({ name }) => id?.startsWith(`${name}|`))?.cards ?? [];
  const index = cards.findIndex((card) => card.id === id);
  const card = cards[index];
  return card && { card, index };
}

function othersInLane(swimlanes: readonly LaneView[], { lane, id }: CardView): CardView[] {
  return swimlanes[lane]?.cards.filter((other) => other.id !== id) ?? [];
}

/** The indexes that a card may take in its own lane. A stack cannot go inside an open one. */
export function allowedIndexes(swimlanes: readonly LaneView[], card: CardView): number[] {
  const others = othersInLane(swimlanes, card);
  const isAllowed = ({ start, stackOffset }: CardView): boolean => card.type !== 'stack' || start === stackOffset;
  return [...others.flatMap((other, index) => (isAllowed(other) ? [index] : [])), others.length];
}

export function nearest(indexes: readonly number[], wanted: number): number {
  return indexes.reduce((best, index) => (Math.abs(index - wanted) < Math.abs(best - wanted) ? index : best));
}

/** The next allowed index in that direction, or the same one at the lane's end. */
export function stepped(indexes: readonly number[], from: number, direction: 1 | -1): number {
  return (direction > 0 ? indexes.find((index) => index > from) : indexes.findLast((index) => index < from)) ?? from;
}

/** The drop in positions of the unfiltered lane, crossing as few hidden objects as possible. */
export function dropAt(swimlanes: readonly LaneView[], card: CardView, gap: Gap): DropRequest {
  const isMember = card.type === 'member';
  const [from, count] = isMember ? [card.offset, 1] : [card.start, card.end - card.start];
  const others = othersInLane(swimlanes, card);
  const [left, right] = [others[gap.index - 1], others[gap.index]];
  const to =
    right && right.offset < card.offset ? right.start : left && left.offset > card.offset ? left.end - count : from;
  return { lane: card.lane, from, count, toLane: gap.lane, to, as: isMember ? 'object' : 'kind' };
}
