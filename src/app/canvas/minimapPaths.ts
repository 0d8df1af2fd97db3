import type { CardView, LaneView } from '../../core/engine/types';
import { CARD_HEIGHT, type Layout } from './layout';

export const MINIMAP_WIDTH = 28;
const PADDING = 3;
/** However long the plan, a card that stands out can be seen. */
const MIN_MARK = 3;

/** Later ones are drawn on top. */
const MARKS = ['lane', 'card', 'match', 'warning', 'error', 'selected'] as const;
export type Mark = (typeof MARKS)[number];

/** One SVG path for each mark. Boxes are rounded to pixels and kept once, so a path is no longer than the strip. */
export function pathsOf(
  board: readonly LaneView[],
  layout: Layout,
  scale: number,
  markOf: (card: CardView) => Mark,
): [Mark, string][] {
  const boxes = new Map(MARKS.map((mark) => [mark, new Set<string>()]));
  const add = (mark: Mark, x: number, y: number, width: number, height: number): void => {
    boxes.get(mark)?.add(`M${x} ${Math.round(y)}h${width}v${Math.max(1, Math.round(height))}h${-width}z`);
  };
  const column = (MINIMAP_WIDTH - 2 * PADDING + 1) / layout.columns;
  for (const [lane, { top, bottom }] of layout.lanes.entries()) {
    add('lane', 0, top * scale, MINIMAP_WIDTH, (bottom - top) * scale - 0.5);
    for (const [index, card] of board[lane]?.cards.entries() ?? []) {
      const mark = markOf(card);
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
