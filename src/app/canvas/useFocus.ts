import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { PlanView } from '../../view/types';
import { useSession } from '../store/session';
import { findCard } from './gaps';
import type { CanvasLayout } from './layout';
import type { Camera } from './useViewport';

export interface Focus {
  focusedCard: string | undefined;
  /** The card that was focused or selected last, where Tab enters the canvas. */
  lastCard: string | undefined;
  /** Records the focused card, or undefined when the focus leaves the cards. */
  track(cardId: string | undefined): void;
  /** Focuses a card, mounted or not. */
  focus(cardId: string): void;
}

/** Keeps the keyboard on its card while cards are mounted, unmounted and reordered. */
export function useFocus({ swimlanes }: PlanView, layout: CanvasLayout, camera: Camera): Focus {
  const [focusedCard, track] = useState<string>();
  const [lastCard, setLastCard] = useState<string>();
  const selectedCard = useSession((session) => session.selectedCard);
  useEffect(() => setLastCard((last) => selectedCard ?? last), [selectedCard]);
  useEffect(() => setLastCard((last) => focusedCard ?? last), [focusedCard]);
  const isRequested = useRef(false);
  // React Flow mounts and moves its nodes a moment after this component renders.
  useLayoutEffect(() => {
    if (!focusedCard || !findCard(swimlanes, focusedCard)) return;
    const restore = (): void => {
      const node = document.querySelector<HTMLElement>(`.react-flow__node[data-id="${CSS.escape(focusedCard)}"]`);
      if (!node || !(isRequested.current || document.activeElement === document.body)) return;
      isRequested.current = false;
      node.focus({ preventScroll: true });
    };
    restore();
    const frame = requestAnimationFrame(restore);
    return () => cancelAnimationFrame(frame);
  }, [focusedCard, swimlanes]);
  return {
    focusedCard,
    lastCard,
    track,
    focus(cardId) {
      const found = findCard(swimlanes, cardId);
      if (found) camera.reveal(layout.positionOf(found.card.lane, found.index));
      isRequested.current = true;
      track(cardId);
    },
  };
}
