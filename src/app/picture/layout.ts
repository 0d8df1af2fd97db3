import type { LaneView } from '../../view/types';
import { CanvasLayout } from '../canvas/layout';

const [MIN_WIDTH, MAX_WIDTH] = [960, 3200];
const WIDTH_STEP = 8;
const SLIDE_ASPECT = 16 / 9;

/** The layout that shrinks least to fit a slide, whatever the screen's width. */
export function pictureLayout(swimlanes: readonly LaneView[]): CanvasLayout {
  const diagonal = ({ width, height }: CanvasLayout): number => Math.hypot(width / SLIDE_ASPECT, height);
  const columnsAt = (width: number): number => new CanvasLayout([], width).columns;
  const layouts: CanvasLayout[] = [];
  for (let width = MIN_WIDTH; width <= MAX_WIDTH; width += WIDTH_STEP) {
    // Cards are widest just before another column fits.
    if (columnsAt(width + WIDTH_STEP) > columnsAt(width)) layouts.push(new CanvasLayout(swimlanes, width));
  }
  return layouts.reduce((best, layout) => (diagonal(layout) < diagonal(best) ? layout : best));
}
