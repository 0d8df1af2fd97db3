// The picture of a move under way: every lane has the source on its left and the target on its right.
import { useViewport, ViewportPortal } from '@xyflow/react';
import { memo, type ReactElement } from 'react';
import type { Frame, LaneView } from '../../view/types';
import { CARD_HEIGHT, type CanvasLayout, LANE_PADDING, type Span } from './layout';
import { whereaboutsOf } from './whereabouts';

interface Props {
  swimlanes: readonly LaneView[];
  layout: CanvasLayout;
  window: Span;
  frame: Frame;
}

/** A card's outline on the other side: its original in the source, or its future place in the target. */
export const Shadows = memo(function Shadows({ swimlanes, layout, window, frame }: Props): ReactElement {
  const shadows = layout.windowOf(window).flatMap(({ lane, start, end }) =>
    (swimlanes[lane]?.cards.slice(start, end) ?? []).map((card, at) => {
      const { hasCrossed, isInSource } = whereaboutsOf(card, frame);
      const { x, y } = layout.positionOf(lane, start + at);
      const style = {
        left: hasCrossed ? x : x + layout.crossing,
        top: y,
        width: layout.cardWidth,
        height: CARD_HEIGHT,
      };
      const isOriginal = hasCrossed && isInSource;
      return (
        card.step !== undefined && (
          <div key={card.id} className={`shadow ${isOriginal ? 'original' : ''}`} style={style}>
            {isOriginal && <span className="ellipsis">{card.kind}</span>}
          </div>
        )
      );
    }),
  );
  const left = layout.positionOf(0, 0).x - LANE_PADDING + layout.crossing;
  return (
    <ViewportPortal>
      <div className="divide" style={{ left, height: layout.height }} />
      <div aria-hidden>{shadows}</div>
    </ViewportPortal>
  );
});

/** The names of the two sides, which stay at the top while the lanes scroll. */
export function SideNames({ layout, frame: { isMove, deletes } }: Pick<Props, 'layout' | 'frame'>): ReactElement[] {
  const { x, zoom } = useViewport();
  const names = deletes
    ? [isMove ? 'Source' : 'Cluster', 'Deleted']
    : isMove
      ? ['Source', 'Target']
      : ['Manifests', 'Cluster'];
  return names.map((name, side) => (
    <span
      key={name}
      className="side-name"
      style={{ left: x + zoom * (layout.positionOf(0, 0).x + side * layout.crossing) }}
    >
      {name}
    </span>
  ));
}
