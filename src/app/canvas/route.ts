// Edges keep to the gaps between cards. A bundle has a bus in each gap between rows where it meets a card, and one
// trunk that joins its buses. Cards stand in creation order, so crossings can be saved only by the choice of tracks.

import { groupBy, type NonEmpty } from '../../core/util/collections';
import { type Bundle, bundlesOf, type End, type PlacedEdge } from './bundles';
import type { Layout, Point } from './layout';
import { costOf, overlaps, type Wire, wire, wiresNear } from './wires';

/** From the middle of a card, towards the side that the bus comes from. */
const PORTS = [0, 10, -10, 20, -20, 30, -30];
/** The cost of each step down a list of tracks, which has the best first. */
const RANK_COST = 0.01;
/** Beyond this many bundles there is no second try, and less choice of trunks. */
const CROWD = 50;
const RETRIES = 2;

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
  ports: Map<End['place'], number>;
}

const cheapest = <T extends Choice>(choices: readonly T[]): T =>
  choices.reduce((best, choice) => (choice.cost < best.cost ? choice : best));

const gapOf = ({ tracks }: End): number => tracks[0] ?? 0;

function busAt(y: number, ends: readonly End[], trunk: number | undefined, others: Wire[], { cardWidth }: Layout): Bus {
  const middleOf = ({ place }: End): number => place.x + Math.round(cardWidth / 2);
  const hub = trunk ?? ends.reduce((sum, end) => sum + middleOf(end), 0) / ends.length;
  const ports: Bus['ports'] = new Map();
  const columns = new Map<number, number>();
  const wires = ends.map((end) => {
    const middle = middleOf(end);
    // In line with the card opposite, an edge needs no bend.
    const xs = [columns.get(middle) ?? [], PORTS.map((offset) => middle + (hub < middle ? -offset : offset))].flat();
    const stubAt = (x: number): Wire => wire(true, x, [end.y, y]);
    const stub = xs.map(stubAt).find((one) => !others.some((other) => overlaps(one, other))) ?? stubAt(middle);
    ports.set(end.place, stub.at);
    columns.set(middle, stub.at);
    return stub;
  });
  const across = wire(false, y, [...ports.values(), ...(trunk === undefined ? [] : [trunk])]);
  if (across.high > across.low) wires.push(across);
  return { y, ports, wires, cost: wires.reduce((sum, one) => sum + costOf(one, others), 0) };
}

function withoutRepeats(points: readonly Point[]): Point[] {
  return points.filter(({ x, y }, at) => x !== points[at - 1]?.x || y !== points[at - 1]?.y);
}

/** The best way for one bundle, among the wires that are already there. */
function routeOne(bundle: Bundle, taken: readonly Wire[], layout: Layout, isCrowded: boolean): Route {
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
          const choices = tracks.map((y, rank) => {
            const bus = busAt(y, ends, trunk, others, layout);
            return { ...bus, cost: bus.cost + rank * 3 * RANK_COST };
          });
          return [gap, cheapest(choices)];
        }),
      );
      const all = [...buses.values()];
      const heights = all.map(({ y }) => y);
      const upright = trunk === undefined ? [] : [wire(true, trunk, heights)];
      const costs = [...all.map(({ cost }) => cost), ...upright.map((one) => costOf(one, alongTrunk))];
      const cost = costs.reduce((sum, one) => sum + one, (trunkRank % 6) * RANK_COST);
      return { trunk, buses, cost, wires: [...upright, ...all.flatMap((bus) => bus.wires)] };
    }),
  );
  const stubOf = (end: End): [Point, Point] => {
    const bus = buses.get(gapOf(end));
    const x = bus?.ports.get(end.place) ?? 0;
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

/** Routes each bundle in turn, and then again among all the others. It keeps clear of `fixed` as well. */
export function routeEdges(edges: readonly PlacedEdge[], layout: Layout, fixed: readonly Route[] = []): Route[] {
  const bundles = bundlesOf(edges, layout);
  const isCrowded = bundles.length > CROWD;
  const routes: Route[] = [];
  for (let round = 0; round <= (isCrowded ? 0 : RETRIES); round++) {
    for (const [at, bundle] of bundles.entries()) {
      const taken = [...fixed, ...routes.toSpliced(at, 1)].flatMap(({ wires }) => wires);
      routes[at] = routeOne(bundle, taken, layout, isCrowded);
    }
  }
  return routes;
}
