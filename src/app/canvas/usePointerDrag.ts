import { type ReactFlowProps, useReactFlow } from '@xyflow/react';
import { useRef } from 'react';
import type { CardNode } from './Card';
import type { Point } from './layout';
import type { Holding } from './useHold';

/** Cards fill a phone's screen, so there a swipe pans, and only the selected card can be dragged. */
export const IS_TOUCH = matchMedia('(pointer: coarse)').matches;

type Handlers = Pick<
  ReactFlowProps<CardNode>,
  'onPointerDownCapture' | 'onNodeDragStart' | 'onNodeDrag' | 'onNodeDragStop'
>;

/**
 * React Flow measures a drag from the move that crossed its threshold, which after a quick start leaves the card far
 * behind the pointer. This adds that first stretch back.
 */
export function usePointerDrag(holding: Holding): Handlers {
  const { getZoom } = useReactFlow();
  const pressed = useRef<Point>({ x: 0, y: 0 });
  const lag = useRef<Point>({ x: 0, y: 0 });
  const follow = ({ x, y }: Point): void => holding.dragTo({ x: x + lag.current.x, y: y + lag.current.y });
  return {
    onPointerDownCapture({ clientX, clientY }) {
      pressed.current = { x: clientX, y: clientY };
    },
    onNodeDragStart(event, { data, position }) {
      const { x, y } = pressed.current;
      const { clientX = x, clientY = y } = ('touches' in event ? event.touches[0] : event) ?? {};
      lag.current = { x: (clientX - x) / getZoom(), y: (clientY - y) / getZoom() };
      holding.pickUp(data, 'pointer');
      follow(position);
    },
    onNodeDrag: (_, { position }) => follow(position),
    onNodeDragStop: holding.release,
  };
}
