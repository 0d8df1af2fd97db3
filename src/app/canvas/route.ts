// Edges keep to the gaps between cards. A bundle has a bus in each gap between rows where it meets a card, and one
// trunk that joins its buses. Cards stand in creation order, so crossings can be saved only by the choice of tracks.

import { groupBy, type NonEmpty } from '../../core/util/collections';
import { type Bundle, bundlesOf, type End, type PlacedEdge } from './bundles';
import type { CanvasLayout, Point } from './layout';
import { costOf, meetsAny, overlaps, type Wire, wire, wiresNear } from './wires';

/** Where an edge may meet a card, as offsets from its middle towards the bus. */
const PORTS = [0, 10, -10, 20, -20, 30, -30];
/** The cost of each step down the list of preferred tracks. */
const RANK_COST = 0.01;
/** Beyond this many bundles, routing makes one pass and tries fewer trunks. */
const CROWD = 50;

export interface Route {
  edges: NonEmpty<PlacedEdge>;
  /** The corners of each edge's line, by its key. */
  lines: Map<string, Point[]>;
  wires: Wire[];
}

interface Choice {
  cost: number;
  wires: Wire[];
}

interface Bus extends Choice {
  y: number;
  /** The first wires lead to these ends, in the same order. */
  ends: readonly End[];
}

const cheapest = <T extends Choice>(choices: readonly T[]): T =>
  choices.reduce((best, choice) => (choice.cost < best.cost ? choice : best));

const gapOf = ({ tracks }: End): number => tracks[0] ?? 0;

/** The line from a card to its bus, at the first port that is free. */
function stubFor(end: End, y: number, ports: readonly number[], others: readonly Wire[]): Wire {
  const stub = wire(true, 0, end.y, y);
  const free = ports.find((at) => {
    stub.at = at;
    return !others.some((other) => overlaps(stub, other));
  });
  stub.at = free ?? ports[0] ?? 0;
  return stub;
}

function busAt(
  y: number,
  ends: readonly End[],
  trunk: number | undefined,
  others: Wire[],
  { cardWidth }: CanvasLayout,
): Bus {
  const middleOf = ({ place }: End): number => place.x + Math.round(cardWidth / 2);
  const hub = trunk ?? ends.reduce((sum, end) => sum + middleOf(end), 0) / ends.length;
  const stubs: Wire[] = [];
  let [left, right] = [trunk ?? Number.POSITIVE_INFINITY, trunk ?? Number.NEGATIVE_INFINITY];
  for (const end of ends) {
    const middle = middleOf(end);
    const ports = PORTS.map((offset) => middle + (hub < middle ? -offset : offset));
    // An edge that lines up with the card opposite needs no bend.
    const opposite = stubs.find(({ at }) => ports.includes(at));
    const stub = stubFor(end, y, opposite ? [opposite.at, ...ports] : ports, others);
    stubs.push(stub);
    left = Math.min(left, stub.at);
    right = Math.max(right, stub.at);
  }
  const wires = right > left ? [...stubs, wire(false, y, left, right)] : stubs;
  return { y, ends, wires, cost: wires.reduce((sum, one) => sum + costOf(one, others), 0) };
}

function withoutRepeats(points: readonly Point[]): Point[] {
  return points.filter(({ x, y }, at) => x !== points[at - 1]?.x || y !== points[at - 1]?.y);
}

/** The best way for one bundle, among the wires that are already there. */
function routeOne(bundle: Bundle, taken: readonly Wire[], layout: CanvasLayout, isCrowded: boolean): Route {
  const gaps = Array.from(
    groupBy(
      bundle.flatMap(({ start, end }) => [start, end]),
      gapOf,
    ),
    ([gap, all]) => {
      const { tracks } = all[0];
      const ends = [...new Map(all.map((end) => [end.place, end])).values()];
      return { gap, tracks, ends, others: wiresNear(taken, [...tracks, ...ends.map(({ y }) => y)]) };
    },
  );
  const alongTrunk = wiresNear(
    taken,
    gaps.flatMap(({ tracks }) => tracks),
  );
  const [first, last] = [bundle[0].edge, bundle.at(-1)?.edge ?? bundle[0].edge];
  const beside = isCrowded ? [first.from] : [first.from, first.to, last.to];
  const trunks = gaps.length > 1 ? [...new Set(beside.flatMap((place) => layout.tracksBeside(place)))] : [undefined];
  const { trunk, buses, wires } = cheapest(
    trunks.map((trunk, trunkRank) => {
      const buses = new Map(
        gaps.map(({ gap, tracks, ends, others }) => {
          const choices: Bus[] = [];
          for (const [rank, y] of tracks.entries()) {
            const bus = busAt(y, ends, trunk, others, layout);
            bus.cost += rank * 3 * RANK_COST;
            choices.push(bus);
            if (!bus.wires.some((one) => meetsAny(one, others))) break;
          }
          return [gap, cheapest(choices)];
        }),
      );
      const all = [...buses.values()];
      const heights = all.map(({ y }) => y);
      const upright = trunk === undefined ? [] : [wire(true, trunk, Math.min(...heights), Math.max(...heights))];
      const costs = [...all.map(({ cost }) => cost), ...upright.map((one) => costOf(one, alongTrunk))];
      const cost = costs.reduce((sum, one) => sum + one, (trunkRank % 6) * RANK_COST);
      return { trunk, buses, cost, wires: [...upright, ...all.flatMap((bus) => bus.wires)] };
    }),
  );
  const stubOf = (end: End): [Point, Point] => {
    const bus = buses.get(gapOf(end));
    const x = bus?.wires[bus.ends.findIndex(({ place }) => place === end.place)]?.at ?? 0;
    return [
      { x, y: end.y },
      { x, y: bus?.y ?? 0 },
    ];
  };
  const lines = new Map(
    bundle.map(({ edge, start, end }) => {
      const [[tail, out], [tip, into]] = [stubOf(start), stubOf(end)];
      const via = trunk === undefined || out.y === into.y ? [] : [out, into].map(({ y }) => ({ x: trunk, y }));
      return [edge.key, withoutRepeats([tail, out, ...via, into, tip])];
    }),
  );
  return { edges: [first, ...bundle.slice(1).map(({ edge }) => edge)], lines, wires };
}

/** Routes each bundle in turn, and then reroutes those that meet another. `fixed` routes are avoided too. */
export function routeEdges(edges: readonly PlacedEdge[], layout: CanvasLayout, fixed: readonly Route[] = []): Route[] {
  const bundles = bundlesOf(edges, layout);
  const isCrowded = bundles.length > CROWD;
  const routes: Route[] = [];
  for (let round = 0; round < (isCrowded ? 1 : 2); round++) {
    for (const [at, bundle] of bundles.entries()) {
      const taken = [...fixed, ...routes.toSpliced(at, 1)].flatMap(({ wires }) => wires);
      const isClear = routes[at]?.wires.every((one) => !meetsAny(one, taken));
      if (!isClear) routes[at] = routeOne(bundle, taken, layout, isCrowded);
    }
  }
  return routes;
}
