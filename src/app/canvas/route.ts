import { CARD_HEIGHT, COLUMN_GAP, type Point, ROW_GAP } from './layout';

const CORNER = 7;
/** Two rows are neighbours when no card fits between them. */
const NEIGHBOUR_DISTANCE = 2 * CARD_HEIGHT + ROW_GAP;

/** An SVG path between two cards, given by their top left corners. It keeps to the gutters, so it crosses no card. */
export function routeBetween(from: Point, to: Point, cardWidth: number): string {
  const start = { x: from.x + cardWidth / 2, y: from.y + CARD_HEIGHT };
  const below = start.y + ROW_GAP / 2;
  if (to.y > from.y && to.y - from.y < NEIGHBOUR_DISTANCE) {
    const x = to.x + cardWidth / 2;
    return rounded([start, { x: start.x, y: below }, { x, y: below }, { x, y: to.y }]);
  }
  const gutter = to.x - COLUMN_GAP / 2 - 1;
  const y = to.y + CARD_HEIGHT / 2;
  return rounded([start, { x: start.x, y: below }, { x: gutter, y: below }, { x: gutter, y }, { x: to.x, y }]);
}

function rounded(points: readonly Point[]): string {
  const towards = (corner: Point, other: Point): string => {
    const length = Math.hypot(other.x - corner.x, other.y - corner.y);
    const share = length === 0 ? 0 : Math.min(CORNER, length / 2) / length;
    return `${corner.x + (other.x - corner.x) * share},${corner.y + (other.y - corner.y) * share}`;
  };
  return points
    .map((point, at) => {
      const [previous, next] = [points[at - 1], points[at + 1]];
      const here = `${point.x},${point.y}`;
      if (!previous || !next) return `${previous ? 'L' : 'M'}${here}`;
      return `L${towards(point, previous)}Q${here} ${towards(point, next)}`;
    })
    .join('');
}
