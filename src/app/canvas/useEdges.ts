import { useDeferredValue, useMemo } from 'react';
import type { PlanView, Wiring } from '../../view/types';
import { useAnswer } from '../store/latestAnswer';
import { useSession } from '../store/session';
import { edgeKeyOf, placerOf } from './bundles';
import type { CanvasLayout, Span } from './layout';
import { routeEdges } from './route';
import { distinct, edgesNear, type Stroke, strokesOf } from './strokes';

const MAX_EDGES = 200;
/** Edges are fetched for this many lanes at a time, so that most pans need no request. */
const LANE_BLOCK = 12;
const EVERYWHERE: Span = { top: Number.NEGATIVE_INFINITY, bottom: Number.POSITIVE_INFINITY };

export interface Edges {
  standing: Stroke[];
  /** The edges of the hovered or selected card, which are drawn over the others. */
  active: Stroke[];
  /** How many edges near the window are over the limit. */
  hidden: number;
  reasons: Wiring['reasons'] | undefined;
}

/** The edges to draw: the chain of the shown finding, or else the worst findings and the dependencies. */
export function useEdges(
  view: PlanView,
  latestLayout: CanvasLayout,
  window: Span,
  hoveredCard: string | undefined,
  showsAll: boolean,
): Edges {
  // After an edit the cards are drawn first, and the routes follow while the cards slide into place.
  const { swimlanes, findingEdges } = useDeferredValue(view);
  const layout = useDeferredValue(latestLayout);
  const chain = useSession((session) => session.chain);
  const selectedCard = useSession((session) => session.selectedCard);
  const selection = useSession((session) => session.selection);
  const cardId = hoveredCard ?? selectedCard;
  const objectId = cardId === selectedCard && !selection?.wholeCard ? selection?.objectId : undefined;
  const own = useAnswer(cardId ? (engine) => engine.edges(cardId, objectId) : undefined, [cardId, objectId]);
  const firstLane = Math.max(0, Math.floor(latestLayout.laneAt(window.top) / LANE_BLOCK - 0.5) * LANE_BLOCK);
  const lastLane = Math.ceil(latestLayout.laneAt(window.bottom) / LANE_BLOCK + 0.01) * LANE_BLOCK;
  const wiring = useAnswer(
    (engine) => engine.wiring({ firstLane, lastLane, showsAll }),
    [firstLane, lastLane, showsAll],
  );

  const place = useMemo(() => placerOf(swimlanes, layout), [swimlanes, layout]);
  const placed = useMemo(
    () => distinct(place(chain?.edges ?? [...findingEdges, ...(wiring?.edges ?? [])])),
    [place, chain, findingEdges, wiring],
  );
  // If there are few edges, all are routed once, so that no line shifts during a pan.
  const reach = placed.length > MAX_EDGES / 2 ? window : EVERYWHERE;
  const { routes, standing, hidden } = useMemo(() => {
    const { shown, hidden } = edgesNear(placed, reach, MAX_EDGES);
    const routes = routeEdges(shown, layout);
    return { routes, standing: strokesOf(routes), hidden };
  }, [placed, reach, layout]);
  const ownReach = (own?.length ?? 0) > MAX_EDGES / 2 ? window : EVERYWHERE;
  const active = useMemo(() => {
    if (!own || chain) return [];
    const missing = place(own).filter(({ key }) => !routes.some(({ lines }) => lines.has(key)));
    const further = routeEdges(edgesNear(missing, ownReach, MAX_EDGES).shown, layout, routes);
    return strokesOf([...routes, ...further], new Set(own.map(edgeKeyOf)));
  }, [own, chain, place, routes, ownReach, layout]);
  return { standing, active, hidden: hidden + (chain ? 0 : (wiring?.hidden ?? 0)), reasons: wiring?.reasons };
}
