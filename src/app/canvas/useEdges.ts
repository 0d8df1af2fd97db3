import { useMemo } from 'react';
import type { EdgeView } from '../../view/types';
import { useAnswer } from '../store/latestAnswer';
import { useSession } from '../store/session';

export interface ShownEdge extends EdgeView {
  /** It belongs to the hovered or selected card. */
  isActive: boolean;
}

/** A shown finding's chain alone. Otherwise the worst findings, the hovered or selected card, and all if asked. */
export function useEdges(hoveredCard: string | undefined, showsAll: boolean, ofFindings: EdgeView[]): ShownEdge[] {
  const chain = useSession((session) => session.chain);
  const selectedCard = useSession((session) => session.selectedCard);
  const selection = useSession((session) => session.selection);
  const cardId = hoveredCard ?? selectedCard;
  const objectId = cardId === selectedCard && !selection?.wholeCard ? selection?.objectId : undefined;
  const active = useAnswer(cardId ? (engine) => engine.edges(cardId, objectId) : undefined, [cardId, objectId]);
  const all = useAnswer(showsAll ? (engine) => engine.allEdges() : undefined, [showsAll]);
  return useMemo(() => {
    const keyed = (edges: EdgeView[] = [], isActive = false): [string, ShownEdge][] =>
      edges.map((edge) => [`${edge.from}\n${edge.to}`, { ...edge, isActive }]);
    const shown = new Map(keyed(chain?.edges ?? ofFindings));
    for (const [key, edge] of chain ? [] : [...keyed(active, true), ...keyed(all)])
      if (!shown.has(key)) shown.set(key, edge);
    return [...shown.values()];
  }, [active, all, chain, ofFindings]);
}
