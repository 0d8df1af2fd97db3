import type { ReactElement } from 'react';
import type { PlanView } from '../../view/types';
import { findCard } from '../canvas/gaps';
import type { Layout, Point } from '../canvas/layout';
import { routeBetween } from '../canvas/route';
import type { Palette } from './palette';

/** Notes have no standing edges. */
export const EDGE_SEVERITIES = ['warning', 'error'] as const;

/** As in canvas.css. */
const DASHES = { error: '4 3', warning: '6 2 1.5 2 1.5 2' };

interface EdgeProps {
  path: string;
  severity: (typeof EDGE_SEVERITIES)[number];
  palette: Palette;
}

export function ArrowHeads({ palette }: { palette: Palette }): ReactElement[] {
  return EDGE_SEVERITIES.map((severity) => (
    <marker
      key={severity}
      id={`arrow-${severity}`}
      refX={6}
      refY={4}
      markerWidth={6}
      markerHeight={8}
      markerUnits="userSpaceOnUse"
      orient="auto"
    >
      <path d="M0,0.5L6,4L0,7.5z" fill={palette[severity]} />
    </marker>
  ));
}

export function Edge({ path, severity, palette }: EdgeProps): ReactElement {
  return (
    <path
      d={path}
      fill="none"
      stroke={palette[severity]}
      strokeWidth={1.4}
      strokeDasharray={DASHES[severity]}
      markerEnd={`url(#arrow-${severity})`}
    />
  );
}

export function Edges({ view, layout, palette }: { view: PlanView; layout: Layout; palette: Palette }): ReactElement {
  const positionOf = (id: string): Point | undefined => {
    const found = findCard(view.swimlanes, id);
    return found && layout.positionOf(found.card.lane, found.index);
  };
  const edges = EDGE_SEVERITIES.flatMap((severity) =>
    view.findingEdges.map(({ from, to, type }) => {
      const [start, end] = [positionOf(from), positionOf(to)];
      if (type !== severity || !start || !end) return null;
      const path = routeBetween(start, end, layout.cardWidth);
      return <Edge key={severity + path} path={path} severity={severity} palette={palette} />;
    }),
  );
  return <g className="edges">{edges}</g>;
}
