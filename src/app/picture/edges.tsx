import type { ReactElement } from 'react';
import type { EdgeView, LaneView } from '../../view/types';
import { placerOf } from '../canvas/bundles';
import type { CanvasLayout } from '../canvas/layout';
import { routeEdges } from '../canvas/route';
import { distinct, EDGE_LOOKS, type Stroke, strokesOf } from '../canvas/strokes';
import type { PictureContent } from './heading';
import type { Palette } from './palette';

const MAX_EDGES = 400;

interface Props extends Omit<Stroke, 'edge'> {
  type: EdgeView['type'];
  palette: Palette;
}

export function Edge({ type, line, heads, hue, palette }: Props): ReactElement {
  const { width, dashes } = EDGE_LOOKS[type];
  const colour =
    type === 'error' || type === 'warning' ? palette[type] : (palette.hues.get(hue ?? '') ?? palette.muted);
  return (
    <g className={type} opacity={hue && 0.75}>
      <path d={line} fill="none" stroke={colour} strokeWidth={width} strokeDasharray={dashes} />
      <path d={heads} fill={colour} />
    </g>
  );
}

/** The lines between the cards of these lanes, and how many edges are over the limit. */
export function strokesFor(
  { view, wiring }: PictureContent,
  lanes: readonly LaneView[],
  layout: CanvasLayout,
): { strokes: Stroke[]; hidden: number } {
  const edges = distinct(placerOf(lanes, layout)([...view.findingEdges, ...wiring.edges]));
  return {
    strokes: strokesOf(routeEdges(edges.slice(0, MAX_EDGES), layout)).reverse(),
    hidden: wiring.hidden + Math.max(0, edges.length - MAX_EDGES),
  };
}
