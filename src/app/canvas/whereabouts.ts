import { formatNumber } from '../../core/util/prose';
import type { CardView, Frame, Places } from '../../view/types';

/** Where a card's objects are at one moment. */
export interface Whereabouts {
  /** Some of the objects are in the target, so the card is drawn on that side. */
  hasCrossed: boolean;
  isInSource: boolean;
  isLost: boolean;
  /** A label for what the card's side alone does not show. */
  words: string;
}

/** In the player, a card's objects all go at once. */
function playedPlaces({ step, count, kept, lost }: CardView, { isMove, phase, step: now }: Frame): Places {
  const isOver = phase === 'collect' || phase === 'unpause';
  if (step === undefined) return isOver && lost > 0 ? { missing: lost, source: count - lost } : { source: count };
  if (phase === 'pause' || (phase === 'create' && step > now)) return { source: count };
  if (!isMove) return { target: count };
  return isOver || (phase === 'delete' && step >= now) ? { target: count - kept, both: kept } : { both: count };
}

export function whereaboutsOf(card: CardView, frame: Frame): Whereabouts {
  if (frame.deletes) {
    const isDone = card.step !== undefined && card.step <= frame.step;
    const words = !isDone ? '' : frame.deletes.hookLanes.includes(card.lane) ? 'run' : 'deleted';
    return { hasCrossed: isDone, isInSource: !isDone, isLost: false, words };
  }
  const places = frame.places ? (frame.places.get(card.id) ?? { source: card.count }) : playedPlaces(card, frame);
  const { source = 0, both = 0, target = 0, missing = 0 } = places;
  const some = (count: number, what: string): string => (count < card.count ? `${formatNumber(count)} ${what}` : what);
  const deleting = target > 0 && both > card.kept;
  const words =
    missing > 0
      ? some(missing, card.step === undefined ? 'lost' : 'gone')
      : source > 0 && both + target > 0
        ? some(both + target, 'copied')
        : deleting
          ? some(target, 'moved')
          : target > 0
            ? frame.isMove
              ? 'moved'
              : 'created'
            : both > 0
              ? 'copied'
              : '';
  return { hasCrossed: both + target > 0, isInSource: source + both > 0, isLost: missing === card.count, words };
}
