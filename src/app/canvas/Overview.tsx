import { ViewportPortal } from '@xyflow/react';
import { memo, type ReactElement } from 'react';
import { groupBy } from '../../core/util/collections';
import type { LaneView } from '../../view/types';
import { CARD_HEIGHT, type CanvasLayout, MARGIN } from './layout';
import { type Mark, markOf } from './minimapPaths';
import './minimap.css';

const box = (x: number, y: number, width: number, height: number): string => `M${x} ${y}h${width}v${height}h${-width}z`;

/** When zoomed far out, draws the whole plan as a few paths. */
export const Overview = memo(function Overview({
  swimlanes,
  layout,
}: {
  swimlanes: readonly LaneView[];
  layout: CanvasLayout;
}): ReactElement {
  const boxes = swimlanes.flatMap(({ cards }, lane): { mark: Mark; path: string }[] => {
    const { top = 0, bottom = 0 } = layout.lanes[lane] ?? {};
    return [
      { mark: 'lane', path: box(MARGIN, top, layout.width - 2 * MARGIN, bottom - top) },
      ...cards.map((card, index) => {
        const { x, y } = layout.positionOf(lane, index);
        return { mark: markOf(card), path: box(x, y, layout.cardWidth, CARD_HEIGHT) };
      }),
    ];
  });
  return (
    <ViewportPortal>
      <svg className="overview" role="img" aria-label="The whole plan in outline. Zoom in to read it.">
        {Array.from(
          groupBy(boxes, ({ mark }) => mark),
          ([mark, same]) => (
            <path key={mark} data-mark={mark} d={same.map(({ path }) => path).join('')} />
          ),
        )}
      </svg>
    </ViewportPortal>
  );
});
