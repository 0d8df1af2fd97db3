import { ReactFlowProvider } from '@xyflow/react';
import { type ReactElement, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import type { PlanView } from '../../view/types';
import { CARD_VARIABLES } from './cardMeasures';
import { Flow } from './Flow';
import { KEYBOARD_HELP } from './keyboard';
import '@xyflow/react/dist/base.css';
import './canvas.css';
import './card.css';

/** `menu` goes at the end of the bar under the cards. */
export function Canvas({ view, menu }: { view: PlanView; menu: ReactNode }): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<{ width: number; height: number }>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      // A narrow screen sometimes hides the canvas, which then keeps its last size.
      if (width > 0) setSize({ width, height });
    });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={frame} className="canvas" style={CARD_VARIABLES}>
      <p id="canvas-keys" hidden>
        {KEYBOARD_HELP}
      </p>
      <ReactFlowProvider>{size && <Flow view={view} menu={menu} {...size} />}</ReactFlowProvider>
    </div>
  );
}
