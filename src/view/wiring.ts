// Chooses the edges that are drawn by default, and explains each lane by them.

import type { StrategyName } from '../core/lanes/options';
import { cached, groupBy } from '../core/util/collections';
import { listed, plainText } from '../core/util/prose';
import { type CardEdge, type EdgeSet, edgeViewOf } from './edges';
import { isReference } from './links';
import type { CardView, LaneView, Wiring, WiringRequest } from './types';

const MAX_EDGES = 3000;
/** How many cards are searched for an indirect path, before an edge is drawn anyway. */
const MAX_ANCESTORS = 40;

/** Whether an edge can decide a lane. Under other strategies, annotations or kinds do. */
const decides = (strategy: StrategyName, { type }: CardEdge): boolean =>
  strategy === 'references' || (strategy === 'move' && type !== 'reference');

const areLanesByEdges = (strategy: StrategyName): boolean => strategy === 'move' || strategy === 'references';

/** The earlier cards that lead to this one, the nearest first. */
function ancestorsOf(card: CardView, edges: EdgeSet): Set<CardView> {
  const found = new Set([card]);
  for (const one of found) {
    for (const { from, to } of edges.into(one)) {
      if (found.size > MAX_ANCESTORS) break;
      if ((from.lane - to.lane || from.offset - to.offset) < 0) found.add(from);
    }
    if (found.size > MAX_ANCESTORS) break;
  }
  found.delete(card);
  return found;
}

/** Detects a reference that a path through other edges already implies. */
function impliedIn(edges: EdgeSet): (edge: CardEdge) => boolean {
  const known = new Map<CardView, Set<CardView>>();
  const ancestors = (card: CardView): Set<CardView> => cached(known, card, () => ancestorsOf(card, edges));
  return ({ from, to, type }) => isReference(type) && [...ancestors(to)].some((one) => edges.between(from, one));
}

function reasonFor(
  lanes: readonly LaneView[],
  index: number,
  edges: EdgeSet,
  strategy: StrategyName,
  deletes: boolean,
): string {
  const [previous, lane] = [lanes[index - 1], lanes[index]];
  if (!lane || lane.isExcluded || !areLanesByEdges(strategy)) return '';
  if (!previous || previous.isExcluded)
    return strategy === 'move' && !deletes ? 'no owner to wait for' : 'nothing to wait for';
  const deciding = lane.cards
    .flatMap((card) => edges.into(card))
    .filter((edge) => edge.from.lane === index - 1 && decides(strategy, edge));
  if (deciding.length === 0) return '';
  const kinds = [...groupBy(deciding, ({ from }) => (from.type === 'more' ? 'others' : from.kind))]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([kind]) => kind);
  const what = deletes ? 'dependents' : strategy === 'move' ? 'owners' : 'needs';
  return `after ${what} in ${previous.name}: ${plainText(listed(kinds, 3))}`;
}

export function wiringOf(
  lanes: readonly LaneView[],
  edges: EdgeSet,
  strategy: StrategyName,
  { firstLane, lastLane, showsAll }: WiringRequest,
  deletes = false,
): Wiring {
  const isNear = ({ lane }: CardView): boolean => lane >= firstLane && lane <= lastLane;
  const isImplied = impliedIn(edges);
  // An edge to the last lane would cross the whole plan, only to reach an object that is rightly left out.
  const isAside = ({ lane }: CardView): boolean => lanes[lane]?.isExcluded === true && !lanes[lane].isAtRisk;
  const isDeciding = (edge: CardEdge): boolean => decides(strategy, edge) && edge.from.lane + 1 === edge.to.lane;
  // If edges decide the lanes, draw those that do. Otherwise draw the needs that an order could break.
  const isMain = (edge: CardEdge): boolean =>
    isAside(edge.from) === isAside(edge.to) && (areLanesByEdges(strategy) ? isDeciding(edge) : !isImplied(edge));
  const spanOf = ({ from, to }: CardEdge): number => Math.abs(to.lane - from.lane - 1);
  // If there are too many edges, keep those that explain the lanes.
  const wanted = edges
    .all()
    .filter((edge) => (isNear(edge.from) || isNear(edge.to)) && (showsAll || isMain(edge)))
    .sort(
      (a, b) =>
        Number(a.type === 'reference') - Number(b.type === 'reference') ||
        spanOf(a) - spanOf(b) ||
        a.to.lane - b.to.lane ||
        a.to.offset - b.to.offset,
    );
  return {
    edges: wanted.slice(0, MAX_EDGES).map(edgeViewOf),
    hidden: Math.max(0, wanted.length - MAX_EDGES),
    reasons: new Map(
      lanes
        .slice(firstLane, lastLane + 1)
        .map(({ name }, at) => [name, reasonFor(lanes, firstLane + at, edges, strategy, deletes)]),
    ),
  };
}
