import { useCallback } from 'react';
import type { RowView } from '../../view/types';
import { type Question, useAnswer } from './latestAnswer';

const PAGE = 50;

/** The rows around those in sight, by index. They are fetched in whole pages, with one to spare at each end. */
export function useRows(
  of: 'rows' | 'results',
  query: string,
  inSight: readonly { index: number }[],
): (index: number) => RowView | undefined {
  const start = Math.max(0, Math.floor((inSight[0]?.index ?? 0) / PAGE) - 1) * PAGE;
  const end = (Math.floor((inSight.at(-1)?.index ?? 0) / PAGE) + 2) * PAGE;
  const fetched = useAnswer(
    useCallback<Question<{ start: number; rows: RowView[] }>>(
      async (engine) => ({ start, rows: await engine[of](query, start, end - start) }),
      [of, query, start, end],
    ),
  );
  return (index) => fetched?.rows[index - fetched.start];
}
