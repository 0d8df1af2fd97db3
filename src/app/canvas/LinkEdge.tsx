import type { Edge, EdgeProps } from '@xyflow/react';
import type { ReactElement } from 'react';
import type { EdgeView } from '../../view/types';

export type LinkEdge = Edge<{ path: string; type: EdgeView['type']; isActive: boolean }, 'link'>;

export function LinkPath({ data }: EdgeProps<LinkEdge>): ReactElement {
  return (
    <path
      className={`edge ${data?.isActive ? 'active' : ''}`}
      data-type={data?.type}
      d={data?.path}
      markerEnd="url(#arrow)"
    />
  );
}

export function ArrowHead(): ReactElement {
  return (
    <svg className="visually-hidden" aria-hidden="true">
      <marker
        id="arrow"
        viewBox="0 0 6 8"
        refX="6"
        refY="4"
        markerWidth="6"
        markerHeight="8"
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <path d="M0,0.5L6,4L0,7.5z" />
      </marker>
    </svg>
  );
}
