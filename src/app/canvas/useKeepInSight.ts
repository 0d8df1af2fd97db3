import { useEffect, useEffectEvent, useRef } from 'react';
import type { PlanView } from '../../view/types';
import { useInspection } from '../store/inspection';
import { useSession } from '../store/session';
import { findCard } from './gaps';
import type { CanvasLayout, Span } from './layout';
import type { Hold } from './useHold';
import type { Camera } from './useViewport';

/** The player's caption covers the bottom of the canvas. */
const CAPTION_ROOM = 56;
/** In an open stack, the rows after an object often hold others of its name. */
const SIBLING_ROOM = 140;

/** After the user scrolls, the viewport stops following a live move for this long. */
const LOOK_MS = 10_000;

/** Holds every case in which the viewport moves by itself. An edit of the rules never moves it. */
export function useKeepInSight(
  view: PlanView,
  layout: CanvasLayout,
  camera: Camera,
  window: Span,
  hold: Hold | undefined,
): { onUserPan(): void } {
  const inspection = useInspection((state) => state.inspection);
  const revealLinked = useEffectEvent((cardId: string) => {
    const found = findCard(view.swimlanes, cardId);
    if (!found || !useSession.getState().isRevealing) return;
    useSession.setState({ isRevealing: false });
    camera.reveal(layout.positionOf(found.card.lane, found.index), found.card.type === 'member' ? SIBLING_ROOM : 0);
  });
  useEffect(() => inspection && revealLinked(inspection.card.id), [inspection]);
  const firstInChain = useSession(({ chain }) => chain?.cards[0]);
  useEffect(() => (firstInChain ? revealLinked(firstInChain) : undefined), [firstInChain]);

  const played = useSession(({ frame }) => frame?.cardIds[0]);
  const pannedAt = useRef(Number.NEGATIVE_INFINITY);
  const revealPlayed = useEffectEvent((cardId: string | undefined) => {
    const found = findCard(view.swimlanes, cardId);
    const isLookingAround = useSession.getState().frame?.places && performance.now() - pannedAt.current < LOOK_MS;
    if (found && !isLookingAround) camera.reveal(layout.positionOf(found.card.lane, found.index), CAPTION_ROOM);
  });
  useEffect(() => revealPlayed(played), [played]);

  useEffect(() => {
    if (hold?.by === 'keyboard' && !hold.releasedOn) camera.reveal(layout.positionOf(hold.gap.lane, hold.gap.index));
  }, [hold, camera, layout]);

  const subject = `${view.lanes}/${view.namespace}/${view.filter?.name}/${view.target?.moment}`;
  const shown = useRef(subject);
  const isPastTheEnd = window.top > layout.height;
  useEffect(() => {
    if (shown.current !== subject || isPastTheEnd) camera.reset();
    shown.current = subject;
  }, [subject, isPastTheEnd, camera]);

  return {
    onUserPan() {
      pannedAt.current = performance.now();
    },
  };
}
