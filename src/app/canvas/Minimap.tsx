import { useReactFlow, useViewportStore } from '@xyflow/react';
import { memo, type PointerEvent, type ReactElement, useMemo, useRef } from 'react';
import type { LaneView } from '../../view/types';
import { useSearch } from '../store/search';
import { useSession } from '../store/session';
import type { CanvasLayout } from './layout';
import { type Mark, MINIMAP_WIDTH, markOf, pathsOf } from './minimapPaths';
import './minimap.css';

/** A short plan is not stretched to fill the height. */
const MAX_SCALE = 0.16;
const MIN_THUMB = 12;

interface Props {
  swimlanes: readonly LaneView[];
  layout: CanvasLayout;
  /** The height of the canvas. */
  height: number;
}

function Thumb({ scale, height, extent }: { scale: number; height: number; extent: number }): ReactElement {
  const top = useViewportStore(({ transform: [, y, zoom] }) => Math.round((-y / zoom) * scale));
  const size = useViewportStore(({ transform: [, , zoom] }) => Math.round((height / zoom) * scale));
  const from = Math.max(0, Math.min(top, extent - MIN_THUMB));
  return (
    <div
      className="minimap-thumb"
      style={{ translate: `0 ${from}px`, height: Math.max(MIN_THUMB, Math.min(top + size, extent) - from) }}
    />
  );
}

/** The whole plan as a strip beside the canvas. It is drawn from the layout, since most cards are not mounted. */
export const Minimap = memo(function Minimap({ swimlanes, layout, height }: Props): ReactElement {
  const { getViewport, setViewport } = useReactFlow();
  const matches = useSearch(({ found }) => found?.cards);
  const selectedCard = useSession((session) => session.selectedCard);
  const scale = Math.min(MAX_SCALE, (height - 8) / layout.height);
  const extent = Math.ceil(layout.height * scale);
  const paths = useMemo(
    () =>
      pathsOf(
        swimlanes,
        layout,
        scale,
        (card): Mark => (card.id === selectedCard ? 'selected' : matches?.has(card.id) ? 'match' : markOf(card)),
      ),
    [swimlanes, layout, scale, matches, selectedCard],
  );

  /** The distance from the top of the view to the pointer. */
  const grip = useRef(0);
  const pointAt = ({ clientY, currentTarget }: PointerEvent): number =>
    (clientY - currentTarget.getBoundingClientRect().top) / scale;
  const follow = (event: PointerEvent): void => {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { x, zoom } = getViewport();
    const top = Math.max(0, Math.min(pointAt(event) - grip.current, layout.height - height / zoom));
    setViewport({ x, y: -top * zoom, zoom });
  };
  const press = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    const { y, zoom } = getViewport();
    const within = pointAt(event) + y / zoom;
    grip.current = within >= 0 && within <= height / zoom ? within : height / zoom / 2;
    event.currentTarget.setPointerCapture(event.pointerId);
    follow(event);
  };
  return (
    <div className="minimap" style={{ width: MINIMAP_WIDTH }} onPointerDown={press} onPointerMove={follow}>
      <svg width={MINIMAP_WIDTH} height={extent} role="img">
        <title>Minimap of the whole plan</title>
        {paths.map(([mark, path]) => (
          <path key={mark} data-mark={mark} d={path} />
        ))}
      </svg>
      <Thumb scale={scale} height={height} extent={extent} />
    </div>
  );
});
