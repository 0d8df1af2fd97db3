import { type KeyboardEvent, type ReactElement, useEffect, useId, useRef, useState } from 'react';
import type { PlanView, RowView } from '../../view/types';
import { ask, reportFailure } from '../store/engine';
import { useAnswer } from '../store/latestAnswer';
import { useRows } from '../store/rows';
import { useSearch } from '../store/search';
import { clearSelection, selectRow, useSession } from '../store/session';
import { indexAfter } from '../ui/listKeys';
import { Cells, describeRow, Headings } from './Cells';
import './list.css';

const ROW_HEIGHT = 28;

/** The whole sequence, one row for each object. Only the rows in sight exist. */
export function List({ view }: { view: PlanView }): ReactElement {
  const id = useId();
  const count = view.swimlanes.reduce((sum, lane) => sum + lane.count - lane.hidden, 0);
  const query = useSearch(({ found }) => found?.query ?? '');
  const { scroller, shown, rowAt, scrollTo } = useRows({
    of: 'rows',
    query,
    count,
    rowHeight: ROW_HEIGHT,
    overscan: 8,
  });

  // The keyboard's row updates at once, while the selection waits for the worker.
  const [current, setCurrent] = useState<number>();
  const wanted = useRef<number>(undefined);
  const selection = useSession((session) => session.selection);
  const selected = useAnswer(
    selection && (async (engine) => ({ index: await engine.rowIndex(selection), of: selection })),
    [selection],
  );
  const revealed = useRef<unknown>(undefined);
  useEffect(() => {
    const isOvertaken = selected && selected.of !== useSession.getState().selection;
    if (wanted.current !== undefined || isOvertaken) return;
    setCurrent(selected?.index);
    // An edit that moves the selected row does not move the list.
    if (selected?.index === undefined || selected.of === revealed.current) return;
    revealed.current = selected.of;
    scrollTo(selected.index);
  }, [selected, scrollTo]);

  const goTo = async (index: number): Promise<void> => {
    wanted.current = index;
    setCurrent(index);
    scrollTo(index);
    const row = (await ask((engine) => engine.rows('', index, 1)))?.answer[0];
    if (wanted.current !== index) return;
    wanted.current = undefined;
    if (row) selectRow(row);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    const next =
      key === 'Home' ? 0 : key === 'End' ? count - 1 : indexAfter(key, wanted.current ?? current ?? -1, count);
    if (next !== undefined) goTo(next).catch(reportFailure);
    else if (key === 'Escape') clearSelection();
    else return;
    event.preventDefault();
  };
  const classOf = (row: RowView, startsLane: boolean): string =>
    `list-row ${row.isMatch ? 'match' : ''} ${startsLane ? 'starts-lane' : ''}`;
  const hasCurrent = shown.some(({ index }) => index === current);
  return (
    <div className="list">
      <Headings laneWord={view.wording.laneWord} />
      <div
        ref={scroller}
        className="list-rows"
        role="listbox"
        aria-label="Sequence"
        aria-activedescendant={hasCurrent ? `${id}-${current}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: count * ROW_HEIGHT }}>
          {shown.map(({ index, start, row }) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys
            <div
              key={index}
              id={`${id}-${index}`}
              className={classOf(row, index > 0 && rowAt(index - 1)?.lane !== row.lane)}
              role="option"
              aria-label={describeRow(row)}
              aria-selected={index === current}
              aria-posinset={index + 1}
              aria-setsize={count}
              style={{ top: start, height: ROW_HEIGHT }}
              onClick={() => goTo(index).catch(reportFailure)}
            >
              <Cells row={row} />
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
