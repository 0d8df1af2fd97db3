import type { CardView, DropRequest, LaneView } from '../../core/engine/types';

/** A place for a held card: its lane, and the index that it would have there. */
export interface Gap {
  lane: number;
  index: number;
}

export function findCard(
  board: readonly LaneView[],
  id: string | undefined,
): { card: CardView; index: number } | undefined {
  const cards = board.find(({ name }) => id?.startsWith(`${name}|`))?.cards ?? [];
  const index = cards.findIndex((card) => card.id === id);
  const card = cards[index];
  return card && { card, index };
}

function othersInLane(board: readonly LaneView[], { lane, id }: CardView): CardView[] {
  return board[lane]?.cards.filter((other) => other.id !== id) ?? [];
}

/** The indexes that a card may take in its own lane. A stack cannot go inside an open one. */
export function allowedIndexes(board: readonly LaneView[], card: CardView): number[] {
  const others = othersInLane(board, card);
  const isAllowed = ({ offset, stackOffset }: CardView): boolean => card.type !== 'stack' || offset === stackOffset;
  return [...others.flatMap((other, index) => (isAllowed(other) ? [index] : [])), others.length];
}

export function nearest(indexes: readonly number[], wanted: number): number {
  return indexes.reduce((best, index) => (Math.abs(index - wanted) < Math.abs(best - wanted) ? index : best));
}

/** The next allowed index in that direction, or the same one at the lane's end. */
export function stepped(indexes: readonly number[], from: number, direction: 1 | -1): number {
  return (direction > 0 ? indexes.find((index) => index > from) : indexes.findLast((index) => index < from)) ?? from;
}

export function dropAt(board: readonly LaneView[], card: CardView, gap: Gap): DropRequest {
  const to = othersInLane(board, card)
    .slice(0, gap.index)
    .reduce((sum, { count }) => sum + count, 0);
  const as = card.type === 'member' ? 'object' : 'kind';
  return { lane: card.lane, from: card.offset, count: card.count, toLane: gap.lane, to, as };
}
