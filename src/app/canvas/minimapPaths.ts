import type { CardView, LaneView } from '../../view/types';
import { CARD_HEIGHT, type CanvasLayout } from './layout';

export const MINIMAP_WIDTH = 28;
const PADDING = 3;
/** The minimum size of a mark, so that it is visible however long the plan is. */
const MIN_MARK = 3;
/** The least size at which a cross, a triangle and an open box can be told apart. */
const SYMBOL = 7;

/** Later ones are drawn on top. */
const MARKS = ['lane', 'card', 'match', 'warning', 'error', 'selected'] as const;
export type Mark = (typeof MARKS)[number];

export const markOf = ({ finding }: CardView): Mark =>
  finding && finding.severity !== 'note' ? finding.severity : 'card';

/** Each mark that means something has its own shape as well as its own colour. */
export function markShapeOf(mark: Mark, x: number, y: number, width: number, height: number): string {
  const left = x + (width - SYMBOL) / 2;
  if (mark === 'error') return `M${left} ${y}l${SYMBOL} ${SYMBOL}m0 ${-SYMBOL}l${-SYMBOL} ${SYMBOL}`;
  if (mark === 'warning') return `M${left} ${y + SYMBOL}h${SYMBOL}l${-SYMBOL / 2} ${-SYMBOL}z`;
  if (mark === 'selected') return `M${left} ${y}h${SYMBOL}v${SYMBOL}h${-SYMBOL}z`;
  return `M${x} ${y}h${width}v${height}h${-width}z`;
}

/** One SVG path for each mark. Boxes are rounded to pixels and kept once, so a path is no longer than the strip. */
export function pathsOf(
  swimlanes: readonly LaneView[],
  layout: CanvasLayout,
  scale: number,
  markFor: (card: CardView) => Mark,
): [Mark, string][] {
  const boxes = new Map(MARKS.map((mark) => [mark, new Set<string>()]));
  const add = (mark: Mark, x: number, y: number, width: number, height: number): void => {
    boxes.get(mark)?.add(markShapeOf(mark, x, Math.round(y), width, Math.max(1, Math.round(height))));
  };
  const column = (MINIMAP_WIDTH - 2 * PADDING + 1) / layout.columns;
  for (const [lane, { top, bottom }] of layout.lanes.entries()) {
    add('lane', 0, top * scale, MINIMAP_WIDTH, (bottom - top) * scale - 0.5);
    for (const [index, card] of swimlanes[lane]?.cards.entries() ?? []) {
      const mark = markFor(card);
      const height = Math.max(CARD_HEIGHT * scale, mark === 'card' ? 1 : MIN_MARK);
      add(
        mark,
        PADDING + (index % layout.columns) * column,
        layout.positionOf(lane, index).y * scale,
        column - 1,
        height,
      );
    }
  }
  return Array.from(boxes, ([mark, own]) => [mark, [...own].join('')]);
}
