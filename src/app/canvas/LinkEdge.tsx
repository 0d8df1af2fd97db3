import type { Edge, EdgeProps } from '@xyflow/react';
import type { ReactElement } from 'react';
import type { EdgeView } from '../../view/types';
import { EDGE_LOOKS, type Stroke } from './strokes';
import { headOf, lineThrough } from './wires';

export type LinkEdge = Edge<{ stroke: Stroke; isActive: boolean }, 'link'>;

interface Props extends Partial<Omit<Stroke, 'edge'>> {
  type: EdgeView['type'];
  isActive?: boolean;
}

function Arrows({ type, line, heads, hue, isActive }: Props): ReactElement {
  const { width, dashes } = EDGE_LOOKS[type];
  return (
    <g className={`edge ${isActive ? 'active' : ''}`} data-type={type} data-hue={hue}>
      <path
        d={line}
        fill="none"
        stroke="currentColor"
        strokeWidth={width + (isActive ? 0.6 : 0)}
        strokeDasharray={dashes}
      />
      <path d={heads} fill="currentColor" />
    </g>
  );
}

export function LinkPath({ data }: EdgeProps<LinkEdge>): ReactElement | null {
  if (!data) return null;
  const { edge, ...shape } = data.stroke;
  return <Arrows type={edge.type} isActive={data.isActive} {...shape} />;
}

/** For a legend. Without a description it is only decoration. */
export function EdgeSample({
  type,
  width,
  look,
}: {
  type: EdgeView['type'];
  width: number;
  look?: string;
}): ReactElement {
  const points = [0, width].map((x) => ({ x, y: 4 }));
  return (
    <svg width={width} height="8" role="img" aria-label={look} aria-hidden={!look}>
      <Arrows type={type} line={lineThrough(points)} heads={headOf(points)} />
    </svg>
  );
}
