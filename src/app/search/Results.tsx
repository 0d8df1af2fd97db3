import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactElement, useEffect, useRef } from 'react';
import { formatNumber } from '../../core/util/prose';
import type { RowView } from '../../view/types';
import { useRows } from '../store/rows';
import { hueOf } from '../ui/hue';
import { SeverityIcon } from '../ui/Severity';

const ROW_HEIGHT = 44;

interface Props {
  id: string;
  query: string;
  total: number;
  active: number;
  onChoose(row: RowView): void;
}

export function Results({ id, query, total, active, onChoose }: Props): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
  });
  const items = list.getVirtualItems();
  const rowAt = useRows('results', query, items);
  // A new query starts at the top again.
  useEffect(() => list.scrollToIndex(active), [list, active, query]);
  return (
    <div ref={scroller} id={id} className="popover-list" role="listbox" aria-label="Matches" tabIndex={-1}>
      <div style={{ height: list.getTotalSize() }}>
        {items.map(({ index, start }) => {
          const row = rowAt(index);
          return (
            row && (
              <button
                key={index}
                id={`${id}-${index}`}
                type="button"
                className="result"
                role="option"
                tabIndex={-1}
                aria-selected={index === active}
                aria-posinset={index + 1}
                aria-setsize={total}
                style={{ top: start, height: ROW_HEIGHT }}
                onClick={() => onChoose(row)}
              >
                <strong className="ellipsis">{row.name}</strong>
                <span className="row muted">
                  {row.finding && (
                    <span className="row" data-severity={row.finding.severity} title={row.finding.label}>
                      <SeverityIcon severity={row.finding.severity} size={12} />
                      <span className="visually-hidden">
                        {row.finding.severity}: {row.finding.label}
                      </span>
                    </span>
                  )}
                  {row.lane}
                </span>
                <span className="ellipsis muted">
                  <span data-hue={hueOf(row.group)}>{row.kind}</span>
                  {row.namespace && ` · ${row.namespace}`}
                </span>
                <span className="muted">{row.step ? `step ${formatNumber(row.step)}` : row.exclusion}</span>
              </button>
            )
          );
        })}
      </div>
    </div>
  );
}
