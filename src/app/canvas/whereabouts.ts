import type { CardView, Frame } from '../../view/types';

/** Where a card's objects are at one moment. */
export type Whereabouts = 'source' | 'both' | 'target' | 'lost' | 'pending' | 'created';

export function whereaboutsOf(card: CardView, { isMove, phase, step }: Frame): Whereabouts {
  const isOver = phase === 'collect' || phase === 'unpause';
  if (card.step === undefined) return !isMove ? 'pending' : isOver && card.lost > 0 ? 'lost' : 'source';
  if (phase === 'pause' || (phase === 'create' && card.step > step)) return isMove ? 'source' : 'pending';
  if (!isMove) return 'created';
  return card.kept < card.count && (isOver || (phase === 'delete' && card.step >= step)) ? 'target' : 'both';
}
