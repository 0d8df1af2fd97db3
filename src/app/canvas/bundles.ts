import { groupBy, type NonEmpty } from '../../core/util/collections';
import type { CardView, EdgeView, LaneView } from '../../view/types';
import { contentOf } from './cardContent';
import { CARD } from './cardMeasures';
import { CARD_HEIGHT, type CanvasLayout, type Point } from './layout';

export interface PlacedCard extends Point {
  card: CardView;
  lane: number;
  index: number;
}

/** An edge whose two cards both have a position. */
export interface PlacedEdge {
  key: string;
  type: EdgeView['type'];
  from: PlacedCard;
  to: PlacedCard;
}

/** Where a bundle meets a card, and the tracks in the gap on that side. */
export interface End {
  place: PlacedCard;
  y: number;
  tracks: number[];
}

/** Edges that are drawn as one branching line. */
export type Bundle = NonEmpty<{ edge: PlacedEdge; start: End; end: End }>;

/** Rough sizes in pixels, only used to tell whether a card's step numbers cover the ports on its top edge. */
const DIGIT_WIDTH = 6;
const STEPS_MARGIN = 36;

export const edgeKeyOf = ({ from, to }: EdgeView): string => `${from}\n${to}`;

/** Returns a function that finds the cards of edges. It indexes each lane on first use. */
export function placerOf(
  swimlanes: readonly LaneView[],
  layout: CanvasLayout,
): (edges: readonly EdgeView[]) => PlacedEdge[] {
  const lanes = new Map(swimlanes.map(({ name }, lane) => [name, lane]));
  const places = new Map<string, PlacedCard>();
  const placeOf = (id: string): PlacedCard | undefined => {
    const name = id.slice(0, id.indexOf('|'));
    const lane = lanes.get(name);
    if (lane !== undefined) {
      lanes.delete(name);
      for (const [index, card] of swimlanes[lane]?.cards.entries() ?? [])
        places.set(card.id, { card, lane, index, ...layout.positionOf(lane, index) });
    }
    return places.get(id);
  };
  return (edges) =>
    edges.flatMap((edge) => {
      const [from, to] = [placeOf(edge.from), placeOf(edge.to)];
      return from && to ? [{ key: edgeKeyOf(edge), type: edge.type, from, to }] : [];
    });
}

/** An arrowhead stops short of the labels on a card's edge, which would hide it. */
function endAt(place: PlacedCard, other: PlacedCard, isHead: boolean, layout: CanvasLayout): End {
  const { card, lane, index, y } = place;
  const { note, changed, steps = '', tags } = contentOf(card);
  if (other.y < y) {
    const hasLongSteps = steps.length * DIGIT_WIDTH + STEPS_MARGIN > layout.cardWidth / 2;
    const isCovered = isHead && (note !== undefined || changed !== undefined || hasLongSteps);
    return { place, y: y - (isCovered ? CARD.tabHeight / 2 : 0), tracks: layout.tracksAbove(lane, index) };
  }
  const cover = tags.length > 0 ? CARD.tagHeight / 2 : card.type === 'stack' ? CARD.stackDepth : 0;
  const tracks = layout.tracksBelow(lane, index, other.lane !== lane);
  return { place, y: y + CARD_HEIGHT + (isHead ? cover : 0), tracks };
}

/** One bundle for the edges of one type that leave a card in one direction. An open stack counts as one card. */
export function bundlesOf(edges: readonly PlacedEdge[], layout: CanvasLayout): Bundle[] {
  const legs = edges.map((edge) => ({
    edge,
    start: endAt(edge.from, edge.to, false, layout),
    end: endAt(edge.to, edge.from, true, layout),
  }));
  const bundles = groupBy(legs, ({ edge: { from, to, type } }) => {
    const isOpen = from.card.type === 'member' || from.card.type === 'more';
    return [isOpen ? from.card.foldKey : from.card.id, type, Math.sign(to.y - from.y)].join('\n');
  });
  return [...bundles.values()];
}
