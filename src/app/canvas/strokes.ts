// How a route is drawn, on the canvas and in a picture of it.

import type { EdgeView } from '../../view/types';
import { hueOf } from '../ui/hue';
import type { PlacedEdge } from './bundles';
import type { Span } from './layout';
import type { Route } from './route';
import { headOf, lineThrough } from './wires';

export const EDGE_LOOKS: Record<EdgeView['type'], { name: string; width: number; dashes?: string }> = {
  ownerReference: { name: 'owns', width: 1.6 },
  soft: { name: 'owns softly', width: 1.4, dashes: '8 3' },
  predicted: { name: 'predicted to own', width: 1.4, dashes: '4 2' },
  reference: { name: 'is needed by', width: 1.2, dashes: '1.5 2.5' },
  need: { name: 'is needed by', width: 1 },
  error: { name: 'error', width: 2.2, dashes: '4 3' },
  warning: { name: 'warning', width: 1.6, dashes: '6 2 1.5 2 1.5 2' },
  note: { name: 'note', width: 1.4, dashes: '4 7' },
};

/** In a deletion the arrows are turned round, so that they still point to what comes later. */
const TURNED: Partial<Record<EdgeView['type'], string>> = {
  ownerReference: 'is owned by',
  soft: 'is owned softly by',
  predicted: 'predicted to be owned by',
  reference: 'needs',
  need: 'needs',
};

export const edgeName = (type: EdgeView['type'], deletes: boolean): string =>
  (deletes && TURNED[type]) || EDGE_LOOKS[type].name;

export interface Stroke {
  edge: PlacedEdge;
  line: string;
  heads: string;
  /** The hue of the kind that the stroke starts from, to tell crossing lines apart. A finding's stroke has none. */
  hue: string | undefined;
}

const isOfFinding = (type: EdgeView['type']): type is 'error' | 'warning' | 'note' =>
  type === 'error' || type === 'warning' || type === 'note';

/** One stroke for each route that has any of the wanted edges. */
export function strokesOf(routes: readonly Route[], wanted?: ReadonlySet<string>): Stroke[] {
  return routes.flatMap(({ edges, lines }) => {
    const own = edges.filter(({ key }) => wanted?.has(key) ?? true);
    const [edge] = own;
    if (!edge) return [];
    const points = own.map(({ key }) => lines.get(key) ?? []);
    const hue = isOfFinding(edge.type) ? undefined : hueOf(edge.from.card.group);
    return { edge, hue, line: points.map(lineThrough).join(''), heads: [...new Set(points.map(headOf))].join('') };
  });
}

/** The types among the strokes, in the legend's order. */
export function typesOf(strokes: readonly Stroke[]): EdgeView['type'][] {
  const types = new Set(strokes.map(({ edge }) => edge.type));
  const order = Object.keys(EDGE_LOOKS);
  return [...types].sort((a, b) => order.indexOf(a) - order.indexOf(b));
}

/** The first edges that have an end in the window, or that belong to a finding and cross it. */
export function edgesNear(
  edges: readonly PlacedEdge[],
  { top, bottom }: Span,
  most: number,
): { shown: PlacedEdge[]; hidden: number } {
  const isInside = (y: number): boolean => y >= top && y <= bottom;
  const near = edges.filter(({ from, to, type }) =>
    isOfFinding(type)
      ? Math.max(from.y, to.y) >= top && Math.min(from.y, to.y) <= bottom
      : isInside(from.y) || isInside(to.y),
  );
  return { shown: near.slice(0, most), hidden: Math.max(0, near.length - most) };
}

/** Keeps the first edge between each pair of cards. */
export function distinct(edges: readonly PlacedEdge[]): PlacedEdge[] {
  const seen = new Set<string>();
  return edges.filter(({ key }) => !seen.has(key) && seen.add(key));
}
