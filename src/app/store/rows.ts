import { useVirtualizer, type VirtualItem } from '@tanstack/react-virtual';
import { type RefObject, useRef } from 'react';
import type { RowView } from '../../view/types';
import { useAnswer } from './latestAnswer';

const PAGE = 50;

interface Options {
  of: 'rows' | 'results';
  query: string;
  count: number;
  rowHeight: number;
  overscan?: number;
}

interface Rows {
  /** For the element that scrolls. */
  scroller: RefObject<HTMLDivElement | null>;
  /** The visible rows that have been fetched. */
  shown: (VirtualItem & { row: RowView })[];
  rowAt(index: number): RowView | undefined;
  scrollTo(index: number): void;
}

/** A long list, of which only the rows in sight exist. They are fetched in pages, with one to spare at each end. */
export function useRows({ of, query, count, rowHeight, overscan }: Options): Rows {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan,
  });
  const inSight = list.getVirtualItems();
  const start = Math.max(0, Math.floor((inSight[0]?.index ?? 0) / PAGE) - 1) * PAGE;
  const end = (Math.floor((inSight.at(-1)?.index ?? 0) / PAGE) + 2) * PAGE;
  const fetched = useAnswer(
    async (engine) => ({ start, rows: await engine[of](query, start, end - start) }),
    [of, query, start, end],
  );
  const rowAt = (index: number): RowView | undefined => fetched?.rows[index - fetched.start];
  const shown = inSight.flatMap((item) => {
    const row = rowAt(item.index);
    return row ? [{ ...item, row }] : [];
  });
  return { scroller, shown, rowAt, scrollTo: list.scrollToIndex };
}
