import { useEffect, useEffectEvent, useRef } from 'react';
import type { PlanView } from '../../view/types';
import { useInspection } from '../store/inspection';
import { useSession } from '../store/session';
import { findCard } from './gaps';
import type { Layout, Span } from './layout';
import type { Hold } from './useHold';
import type { Camera } from './useViewport';

/** The player's caption covers the foot of the canvas. */
const CAPTION_ROOM = 56;
/** In an open stack, the rows after an object often hold its namesakes. */
const SIBLING_ROOM = 140;

/** The only times that the viewport moves by itself. An edit of the rules is not one of them. */
export function useFollowing(
  view: PlanView,
  layout: Layout,
  camera: Camera,
  window: Span,
  hold: Hold | undefined,
): void {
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

  // A real move is followed from lane to lane, so that the user can look around in between.
  const played = useSession(({ frame }) => {
    const [cardId] = frame?.cardIds ?? [];
    return frame?.places ? view.swimlanes[findCard(view.swimlanes, cardId)?.card.lane ?? -1]?.cards[0]?.id : cardId;
  });
  const revealPlayed = useEffectEvent((cardId: string | undefined) => {
    const found = findCard(view.swimlanes, cardId);
    if (found) camera.reveal(layout.positionOf(found.card.lane, found.index), CAPTION_ROOM);
  });
  useEffect(() => revealPlayed(played), [played]);

  useEffect(() => {
    if (hold?.by === 'keyboard' && !hold.releasedOn) camera.reveal(layout.positionOf(hold.gap.lane, hold.gap.index));
  }, [hold, camera, layout]);

  const subject = `${view.lanes}/${view.namespace}/${view.filter?.name}`;
  const shown = useRef(subject);
  const isPastTheEnd = window.top > layout.height;
  useEffect(() => {
    if (shown.current !== subject || isPastTheEnd) camera.reset();
    shown.current = subject;
  }, [subject, isPastTheEnd, camera]);
}
