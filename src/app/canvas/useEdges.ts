import { useMemo } from 'react';
import type { EdgeView } from '../../core/engine/types';
import { type Question, useAnswer } from '../store/engine';
import { useSession } from '../store/session';

export interface ShownEdge extends EdgeView {
  /** It belongs to the hovered or selected card. */
  isActive: boolean;
}

/** The edges of the hovered card or else the selected one, over all the others if those are switched on. */
export function useEdges(hoveredCard: string | undefined, showsAll: boolean): ShownEdge[] {
  const selectedCard = useSession((session) => session.selectedCard);
  const selection = useSession((session) => session.selection);
  const cardId = hoveredCard ?? selectedCard;
  const objectId = cardId === selectedCard && !selection?.wholeCard ? selection?.objectId : undefined;
  const active = useAnswer(
    useMemo(
      (): Question<EdgeView[]> | undefined => (cardId ? (engine) => engine.edges(cardId, objectId) : undefined),
      [cardId, objectId],
    ),
  );
  const all = useAnswer(showsAll ? askForAll : undefined);
  return useMemo(() => {
    const keyed = (edges: EdgeView[] = [], isActive = false): [string, ShownEdge][] =>
      edges.map((edge) => [`${edge.from}\n${edge.to}`, { ...edge, isActive }]);
    const shown = new Map(keyed(active, true));
    for (const [key, edge] of keyed(all)) if (!shown.has(key)) shown.set(key, edge);
    return [...shown.values()];
  }, [active, all]);
}

const askForAll: Question<EdgeView[]> = (engine) => engine.allEdges();
