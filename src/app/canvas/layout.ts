import type { LaneView } from '../../view/types';

export const CARD_HEIGHT = 46;
export const MARGIN = 10;
export const LANE_PADDING = 18;
const COLUMN_GAP = 20;
const ROW_GAP = 35;
const LANE_GAP = 5;
/** The room above and below a lane's cards, where edges run. */
const [ROOM_ABOVE, ROOM_BELOW] = [26, 15];
/** A lane that a filter has emptied is one line. */
const FOLDED_HEIGHT = 26;
/** Headings are to the left of the cards. On a narrow canvas they are turned vertical, to save a column. */
const [GUTTER, SLIM_GUTTER, LEAST_WIDTH_FOR_GUTTER] = [104, 14, 680];
const ROW_HEIGHT = CARD_HEIGHT + ROW_GAP;
const MAX_CARD_WIDTH = 280;
/** The minimum card width by number of columns. A wide canvas prefers whole names to another column. */
const minCardWidth = (columns: number): number => (columns <= 2 ? 140 : columns <= 5 ? 172 : 205);

// Where edges may run, the best first: above a row, below a lane's last row, and to the left of a column.
const TRACKS_ABOVE = [-18, -23, -13];
const TRACKS_BELOW = [11, 17];
const TRACKS_BESIDE = [-10, -15, -5];

export interface Point {
  x: number;
  y: number;
}

export interface Span {
  top: number;
  bottom: number;
}

/** Where lanes and cards are. All of it is arithmetic on a lane and an index, so nothing is measured. */
export class CanvasLayout {
  readonly width: number;
  readonly height: number;
  readonly columns: number;
  readonly cardWidth: number;
  readonly lanes: readonly Span[];
  readonly gutter: number;
  /** The distance from the source's side to the target's, or 0 if the lanes do not show both. */
  readonly crossing: number;
  private readonly counts: readonly number[];

  constructor(swimlanes: readonly LaneView[], width: number, sides: 1 | 2 = 1) {
    this.width = width;
    this.gutter = width < LEAST_WIDTH_FOR_GUTTER ? SLIM_GUTTER : GUTTER;
    const side = Math.floor((width - 2 * MARGIN - this.gutter) / sides);
    this.crossing = sides > 1 ? side : 0;
    const room = side - 2 * LANE_PADDING + COLUMN_GAP;
    const widthIn = (columns: number): number => Math.floor(room / columns) - COLUMN_GAP;
    let columns = 1;
    while (widthIn(columns + 1) >= minCardWidth(columns + 1)) columns++;
    this.columns = columns;
    this.cardWidth = Math.min(MAX_CARD_WIDTH, widthIn(columns));
    this.counts = swimlanes.map(({ cards }) => cards.length);
    let top = 0;
    this.lanes = this.counts.map((count) => {
      const rows = Math.ceil(count / columns);
      const bottom = top + (rows > 0 ? ROOM_ABOVE + rows * ROW_HEIGHT - ROW_GAP + ROOM_BELOW : FOLDED_HEIGHT);
      const span = { top, bottom };
      top = bottom + LANE_GAP;
      return span;
    });
    this.height = top;
  }

  get hasRoomForHeadings(): boolean {
    return this.gutter === GUTTER;
  }

  positionOf(lane: number, index: number): Point {
    return {
      x: MARGIN + this.gutter + LANE_PADDING + (index % this.columns) * (this.cardWidth + COLUMN_GAP),
      y: (this.lanes[lane]?.top ?? 0) + ROOM_ABOVE + Math.floor(index / this.columns) * ROW_HEIGHT,
    };
  }

  /** The heights at which edges may run across, in the gap above a card. */
  tracksAbove(lane: number, index: number): number[] {
    if (index < this.columns) return this.tracksBetween(lane - 1);
    return TRACKS_ABOVE.map((offset) => this.positionOf(lane, index).y + offset);
  }

  /** The same for the gap below a card. An edge that leaves the lane drops through an empty place in the last row. */
  tracksBelow(lane: number, index: number, leavesLane: boolean): number[] {
    const next = leavesLane ? index + this.columns : index - (index % this.columns) + this.columns;
    if (next < (this.counts[lane] ?? 0)) return this.tracksAbove(lane, next);
    // An edge that stays in its lane prefers the highest track, to keep out of the next lane.
    return leavesLane ? this.tracksBetween(lane) : this.tracksBetween(lane).sort((a, b) => a - b);
  }

  /** Where edges may run up and down, on both sides of a card. */
  tracksBeside({ x }: Point): number[] {
    return TRACKS_BESIDE.flatMap((offset) => [x + offset, x + this.cardWidth + COLUMN_GAP + offset]);
  }

  private tracksBetween(upperLane: number): number[] {
    const [upper, lower] = [this.lanes[upperLane], this.lanes[upperLane + 1]];
    return [
      ...(lower ? TRACKS_ABOVE.map((offset) => lower.top + ROOM_ABOVE + offset) : []),
      ...(upper ? TRACKS_BELOW.map((offset) => upper.bottom - ROOM_BELOW + offset) : []),
    ];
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

  /** The lanes that overlap a span, each with the range of its cards that do. `end` is exclusive. */
  windowOf({ top, bottom }: Span): { lane: number; start: number; end: number }[] {
    const first = this.laneAt(top);
    return this.lanes.slice(first, this.laneAt(bottom) + 1).map((_, at) => {
      const lane = first + at;
      const rowAt = (y: number): number => Math.max(0, Math.floor((y - this.positionOf(lane, 0).y) / ROW_HEIGHT));
      return { lane, start: rowAt(top) * this.columns, end: (rowAt(bottom) + 1) * this.columns };
    });
  }
}
