import type { LaneView } from '../../view/types';

export const CARD_HEIGHT = 50;
export const COLUMN_GAP = 16;
export const ROW_GAP = 18;
export const MARGIN = 12;
const MIN_CARD_WIDTH = 168;
const MAX_CARD_WIDTH = 260;
const LANE_GAP = 8;
const LANE_PADDING = 15;
const TITLE_WIDTH = 100;
const TITLE_HEIGHT = 24;
const ROW_HEIGHT = CARD_HEIGHT + ROW_GAP;
/** Below this width a lane's title goes above its cards. */
const NARROW = 520;

export interface Point {
  x: number;
  y: number;
}

export interface Span {
  top: number;
  bottom: number;
}

/** Where lanes and cards are. All of it is arithmetic on a lane and an index, so nothing is measured. */
export class Layout {
  readonly width: number;
  readonly height: number;
  readonly columns: number;
  readonly cardWidth: number;
  readonly isNarrow: boolean;
  readonly lanes: readonly Span[];
  private readonly left: number;
  private readonly inset: number;

  constructor(swimlanes: readonly LaneView[], width: number) {
    this.width = width;
    this.isNarrow = width < NARROW;
    this.left = MARGIN + (this.isNarrow ? LANE_PADDING : TITLE_WIDTH);
    this.inset = LANE_PADDING + (this.isNarrow ? TITLE_HEIGHT : 0);
    const room = width - this.left - MARGIN - LANE_PADDING + COLUMN_GAP;
    this.columns = Math.max(1, Math.floor(room / ((this.isNarrow ? 140 : MIN_CARD_WIDTH) + COLUMN_GAP)));
    this.cardWidth = Math.min(MAX_CARD_WIDTH, Math.floor(room / this.columns) - COLUMN_GAP);
    let top = 0;
    this.lanes = swimlanes.map(({ cards }) => {
      // A filter can leave a lane empty, and its title still needs room.
      const rows = Math.max(1, Math.ceil(cards.length / this.columns));
      const bottom = top + this.inset + rows * ROW_HEIGHT - ROW_GAP + LANE_PADDING;
      const span = { top, bottom };
      top = bottom + LANE_GAP;
      return span;
    });
    this.height = top;
  }

  positionOf(lane: number, index: number): Point {
    return {
      x: this.left + (index % this.columns) * (this.cardWidth + COLUMN_GAP),
      y: (this.lanes[lane]?.top ?? 0) + this.inset + Math.floor(index / this.columns) * ROW_HEIGHT,
    };
  }

  /** The lane at that height, or the nearest. */
  laneAt(y: number): number {
    let low = 0;
    for (let high = this.lanes.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if ((this.lanes[middle]?.bottom ?? 0) + LANE_GAP / 2 < y) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The index in a lane that is nearest to a card at this position. It can lie beyond the last card. */
  indexAt(lane: number, { x, y }: Point): number {
    const first = this.positionOf(lane, 0);
    const lastRow = Math.floor(((this.lanes[lane]?.bottom ?? 0) - first.y - CARD_HEIGHT) / ROW_HEIGHT);
    const within = (value: number, most: number): number => Math.max(0, Math.min(Math.round(value), most));
    const column = within((x - first.x) / (this.cardWidth + COLUMN_GAP), this.columns - 1);
    return within((y - first.y) / ROW_HEIGHT, lastRow) * this.columns + column;
  }

  /** The lanes that reach into a span, each with the indexes of its cards that do, the end excluded. */
  windowOf({ top, bottom }: Span): { lane: number; start: number; end: number }[] {
    const first = this.laneAt(top);
    return this.lanes.slice(first, this.laneAt(bottom) + 1).map((_, at) => {
      const lane = first + at;
      const rowAt = (y: number): number => Math.max(0, Math.floor((y - this.positionOf(lane, 0).y) / ROW_HEIGHT));
      return { lane, start: rowAt(top) * this.columns, end: (rowAt(bottom) + 1) * this.columns };
    });
  }
}
