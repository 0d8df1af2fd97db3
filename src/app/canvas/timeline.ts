import type { CardView, PlanView } from '../../core/engine/types';
import type { Frame } from '../store/session';
import { countOf, formatCount } from '../ui/format';

/** Where a card's objects are at one moment. */
export type Whereabouts = 'source' | 'both' | 'target' | 'lost' | 'pending' | 'created';

function isPausable({ kind, group, exclusion }: CardView): boolean {
  return !exclusion && group === 'cluster.x-k8s.io' && (kind === 'Cluster' || kind === 'ClusterClass');
}

function nameOf({ type, kind, count, names }: CardView): string {
  return type === 'more'
    ? countOf(count, 'more object')
    : count > 1
      ? `${kind} ×${formatCount(count)}`
      : `${kind} ${names}`;
}

/** One frame for each card that is created. A move also pauses first, deletes in reverse, and unpauses. */
export function timelineOf({ board, lanes }: PlanView): Frame[] {
  const isMove = lanes === 'move';
  const all = board.flatMap(({ cards }) => cards);
  const planned = all.filter(({ step }) => step !== undefined);
  const frameOf = (phase: Frame['phase'], card: CardView, what: string): Frame => ({
    isMove,
    phase,
    step: card.step ?? 0,
    cardId: card.id,
    caption: `${what} · ${board[card.lane]?.name}`,
  });
  const creates = planned.map((card) =>
    frameOf('create', card, `Create ${nameOf(card)}${isMove ? ' in the target' : ''}`),
  );
  if (!isMove || planned.length === 0) return creates;

  const deletes = planned.toReversed().map((card) => {
    const kept = card.kept > 0 ? `, keeping ${formatCount(card.kept)}` : '';
    return frameOf(
      'delete',
      card,
      card.kept === card.count ? `Keep ${nameOf(card)} in the source` : `Delete ${nameOf(card)} from the source${kept}`,
    );
  });
  const whole = (phase: Frame['phase'], cards: CardView[], count: number, caption: string): Frame[] =>
    count > 0 ? [{ isMove, phase, step: 0, cardId: cards[0]?.id, caption }] : [];
  const pausable = planned.filter(isPausable);
  const paused = pausable.reduce((sum, { count }) => sum + count, 0);
  const losing = all.filter((card) => card.lost > 0);
  const lost = losing.reduce((sum, card) => sum + card.lost, 0);
  const what = pausable.some(({ kind }) => kind === 'ClusterClass')
    ? `Clusters and ClusterClasses (${formatCount(paused)})`
    : countOf(paused, 'Cluster');
  return [
    ...whole('pause', pausable, paused, `Pause ${what} in the source`),
    ...creates,
    ...deletes,
    ...whole(
      'collect',
      losing,
      lost,
      `The source's garbage collector deletes ${countOf(lost, 'object')} whose owners are gone`,
    ),
    ...whole('unpause', pausable, paused, `Unpause ${what} in the target`),
  ];
}

export function whereaboutsOf(card: CardView, { isMove, phase, step }: Frame): Whereabouts {
  const isOver = phase === 'collect' || phase === 'unpause';
  if (card.step === undefined) return !isMove ? 'pending' : isOver && card.lost > 0 ? 'lost' : 'source';
  if (phase === 'pause' || (phase === 'create' && card.step > step)) return isMove ? 'source' : 'pending';
  if (!isMove) return 'created';
  return card.kept < card.count && (isOver || (phase === 'delete' && card.step >= step)) ? 'target' : 'both';
}

/** Whether the frame is about this card. */
export function isActedOn(card: CardView, { phase, cardId }: Frame): boolean {
  return phase === 'collect'
    ? card.lost > 0
    : phase === 'pause' || phase === 'unpause'
      ? isPausable(card)
      : card.id === cardId;
}
