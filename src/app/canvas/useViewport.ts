import { type CoordinateExtent, useReactFlow, useViewportStore } from '@xyflow/react';
import { useMemo } from 'react';
import { CARD_HEIGHT, type CanvasLayout, type Point, type Span } from './layout';

/** Below this zoom there are too many cards to draw smoothly, so the plan is only outlined. */
const FAR_ZOOM = 0.35;
/** The window of mounted cards moves in steps of this height, so that most frames of a pan change nothing. */
const WINDOW_STEP = 270;
const CLEARANCE = 24;

export const useIsFar = (): boolean => useViewportStore(({ transform }) => transform[2] < FAR_ZOOM);

const fittingZoom = (layout: CanvasLayout, height: number): number => Math.min(1, height / layout.height);
export const leastZoom = (layout: CanvasLayout, height: number): number =>
  Math.min(FAR_ZOOM, fittingZoom(layout, height));

/** The stretch of the canvas whose cards are mounted: what is visible, and a little more. */
export function useWindow(): Span {
  const top = useViewportStore(({ transform: [, y, zoom] }) =>
    zoom < FAR_ZOOM ? 0 : Math.floor(-y / zoom / WINDOW_STEP - 0.5),
  );
  const bottom = useViewportStore(({ transform: [, y, zoom], height }) =>
    zoom < FAR_ZOOM ? 0 : Math.ceil((height - y) / zoom / WINDOW_STEP + 0.5),
  );
  return useMemo(() => ({ top: top * WINDOW_STEP, bottom: bottom * WINDOW_STEP }), [top, bottom]);
}

/** Limits panning, so that the lanes never leave the screen. */
export function useExtent({ width, height: lanesHeight }: CanvasLayout, height: number): CoordinateExtent {
  const quarter = useViewportStore(({ transform: [, , zoom] }) => height / zoom / 4);
  return useMemo(
    () => [
      [-width / 2, -quarter],
      [1.5 * width, Math.max(lanesHeight, 2 * quarter) + 2 * quarter],
    ],
    [width, lanesHeight, quarter],
  );
}

/** Whether part of that lane is off the screen. */
export function useIsCutOff(layout: CanvasLayout, lane: number | undefined): boolean {
  const span = lane === undefined ? undefined : layout.lanes[lane];
  return useViewportStore(
    ({ transform: [x, y, zoom], width, height }) =>
      span !== undefined &&
      (span.top * zoom + y < 0 || span.bottom * zoom + y > height || x < 0 || layout.width * zoom + x > width + 1),
  );
}

export interface Camera {
  /** Pans as little as it takes to show a card at that position, with that much room below it. */
  reveal(position: Point, roomBelow?: number): void;
  fit(): void;
  reset(): void;
}

export function useCamera(layout: CanvasLayout, height: number): Camera {
  const { getViewport, setViewport } = useReactFlow();
  return useMemo(
    () => ({
      reveal(position, roomBelow = 0) {
        const { x, y, zoom } = getViewport();
        const shift = (start: number, size: number, room: number): number =>
          start < 0 ? CLEARANCE - start : start + size > room ? room - CLEARANCE - start - size : 0;
        const dx = shift(position.x * zoom + x, layout.cardWidth * zoom, layout.width);
        const dy = shift(position.y * zoom + y, CARD_HEIGHT * zoom + roomBelow, height);
        if (dx !== 0 || dy !== 0) setViewport({ x: x + dx, y: y + dy, zoom });
      },
      fit() {
        const zoom = fittingZoom(layout, height);
        setViewport({ x: (layout.width * (1 - zoom)) / 2, y: 0, zoom });
      },
      reset: () => setViewport({ x: 0, y: 0, zoom: 1 }),
    }),
    [getViewport, setViewport, layout, height],
  );
}
