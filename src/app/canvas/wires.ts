// A wire is a straight piece of an edge. This file scores how much wires get in each other's way.

import type { Point } from './layout';

/** `at` is the y of a horizontal wire, or the x of an upright one. The wire runs from `low` to `high`. */
export interface Wire {
  isUpright: boolean;
  at: number;
  low: number;
  high: number;
}

/** Two wires in line look like one, unless their ends are this far apart. */
const CLEARANCE = 11;
const MIN_SPACING = 4;
/** Overlapping lines mislead, so they cost more than a crossing. */
const OVERLAP_COST = 5;

export function wire(isUpright: boolean, at: number, from: number, to: number): Wire {
  return { isUpright, at, low: Math.min(from, to), high: Math.max(from, to) };
}

export function crosses(a: Wire, b: Wire): boolean {
  return a.isUpright !== b.isUpright && a.low <= b.at && b.at <= a.high && b.low <= a.at && a.at <= b.high;
}

export function overlaps(a: Wire, b: Wire): boolean {
  return (
    a.isUpright === b.isUpright &&
    Math.abs(a.at - b.at) < MIN_SPACING &&
    a.low < b.high + CLEARANCE &&
    b.low < a.high + CLEARANCE
  );
}

export function meetsAny(own: Wire, others: readonly Wire[]): boolean {
  return others.some((other) => crosses(own, other) || overlaps(own, other));
}

/** The cost, counted in crossings. Length adds a little, to break ties. */
export function costOf(own: Wire, others: readonly Wire[]): number {
  let cost = (own.high - own.low) / 700;
  for (const other of others) cost += crosses(own, other) ? 1 : overlaps(own, other) ? OVERLAP_COST : 0;
  return cost;
}

/** The wires that can affect a route between these heights. */
export function wiresNear(wires: readonly Wire[], heights: readonly number[]): Wire[] {
  const [top, bottom] = [Math.min(...heights) - CLEARANCE, Math.max(...heights) + CLEARANCE];
  return wires.filter(({ isUpright, at, low, high }) =>
    isUpright ? low <= bottom && high >= top : at >= top && at <= bottom,
  );
}

const CORNER = 7;
const [HEAD_LENGTH, HEAD_WIDTH] = [5.5, 7];

/** An SVG path with round corners, so that a branch looks unlike a crossing. It stops inside its arrowhead. */
export function lineThrough(points: readonly Point[]): string {
  const towards = (corner: Point, other: Point, most: number): string => {
    const length = Math.hypot(other.x - corner.x, other.y - corner.y);
    const share = Math.min(most, length / 2) / length;
    return `${corner.x + (other.x - corner.x) * share},${corner.y + (other.y - corner.y) * share}`;
  };
  return points
    .map((point, at) => {
      const [previous, next] = [points[at - 1], points[at + 1]];
      if (!previous) return `M${point.x},${point.y}`;
      if (!next) return `L${towards(point, previous, HEAD_LENGTH / 2)}`;
      return `L${towards(point, previous, CORNER)}Q${point.x},${point.y} ${towards(point, next, CORNER)}`;
    })
    .join('');
}

/** The arrowhead at the end of those points, as a path to fill. */
export function headOf(points: readonly Point[]): string {
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return '';
  const [dx, dy] = [Math.sign(tip.x - before.x), Math.sign(tip.y - before.y)];
  const corner = (side: number): string =>
    `${tip.x - dx * HEAD_LENGTH + (dy * side * HEAD_WIDTH) / 2},${tip.y - dy * HEAD_LENGTH + (dx * side * HEAD_WIDTH) / 2}`;
  return `M${tip.x},${tip.y}L${corner(1)}L${corner(-1)}z`;
}
