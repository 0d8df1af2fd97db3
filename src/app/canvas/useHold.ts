import { useEffect, useMemo, useRef, useState } from 'react';
import type { CardView, DropAnswer, LaneView } from '../../view/types';
import { commitDrop } from '../store/drops';
import { useAnswer } from '../store/latestAnswer';
import { announce, notify } from '../store/session';
import { allowedIndexes, dropAt, findCard, type Gap, nearest } from './gaps';
import { CARD_HEIGHT, type CanvasLayout, type Point } from './layout';

/** How far outside its lane the middle of a card may be and still count as inside. */
const LANE_TOLERANCE = 22;

/** A card that has been picked up, by pointer or by keyboard. */
export interface Hold {
  cardId: string;
  gap: Gap;
  by: 'pointer' | 'keyboard';
  /** The lanes on which the card was dropped. It stays in its gap until a new view replaces them. */
  releasedOn?: readonly LaneView[];
}

export interface Holding {
  hold: Hold | undefined;
  /** Where the pointer has the card. */
  position: Point | undefined;
  answer: DropAnswer | undefined;
  pickUp(card: CardView, by: Hold['by']): void;
  dragTo(position: Point): void;
  moveTo(gap: Gap): void;
  release(): void;
  cancel(): void;
}

export function useHold(swimlanes: readonly LaneView[], layout: CanvasLayout): Holding {
  const [held, setHeld] = useState<Hold>();
  const [position, setPosition] = useState<Point>();
  // The last move and the release can come before React has rendered either.
  const latest = useRef(held);
  const change = (next: Hold | undefined): void => {
    latest.current = next;
    setHeld(next);
  };
  const hold = held?.releasedOn && held.releasedOn !== swimlanes ? undefined : held;

  const drop = useMemo(() => {
    const found = hold && !hold.releasedOn ? findCard(swimlanes, hold.cardId) : undefined;
    return hold && found && dropAt(swimlanes, found.card, hold.gap);
  }, [swimlanes, hold]);
  const answer = useAnswer(drop && ((engine) => engine.answerDrop(drop)), [drop]);
  useEffect(() => {
    if (answer && answer.outcome !== 'unchanged') announce(answer.caption);
  }, [answer]);

  const moveTo = (gap: Gap): void => {
    const now = latest.current;
    if (now && (gap.lane !== now.gap.lane || gap.index !== now.gap.index)) change({ ...now, gap });
  };
  return {
    hold,
    position,
    answer,
    moveTo,
    pickUp({ id, lane }, by) {
      notify(undefined);
      change({ cardId: id, gap: { lane, index: findCard(swimlanes, id)?.index ?? 0 }, by });
    },
    dragTo(point) {
      const card = findCard(swimlanes, latest.current?.cardId)?.card;
      if (!card) return;
      setPosition(point);
      const y = point.y + CARD_HEIGHT / 2;
      const own = layout.lanes[card.lane];
      const isHome = own && y > own.top - LANE_TOLERANCE && y < own.bottom + LANE_TOLERANCE;
      const lane = isHome ? card.lane : layout.laneAt(y);
      moveTo({
        lane,
        index: lane === card.lane ? nearest(allowedIndexes(swimlanes, card), layout.indexAt(lane, point)) : 0,
      });
    },
    release() {
      if (!latest.current) return;
      const released = { ...latest.current, releasedOn: swimlanes };
      change(released);
      setPosition(undefined);
      commitDrop((view) => {
        const found = findCard(view.swimlanes, released.cardId);
        return found && dropAt(view.swimlanes, found.card, released.gap);
      }).then(() => latest.current === released && change(undefined));
    },
    cancel() {
      change(undefined);
      setPosition(undefined);
    },
  };
}
