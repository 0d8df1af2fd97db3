import { type ReactElement, useEffect } from 'react';
import { formatNumber } from '../../core/util/prose';
import type { RowView } from '../../view/types';
import { useRows } from '../store/rows';
import { hueOf } from '../ui/hue';
import { SeverityIcon } from '../ui/Severity';
import type { Suggestions } from './useSuggestions';

const ROW_HEIGHT = 44;

interface Props {
  query: string;
  total: number;
  suggestions: Suggestions;
  onChoose(row: RowView): void;
}

export function Results({ query, total, suggestions, onChoose }: Props): ReactElement {
  const { active, getMenuProps, getItemProps } = suggestions;
  const { scroller, shown, scrollTo } = useRows({ of: 'results', query, count: total, rowHeight: ROW_HEIGHT });
  // A new query starts at the top again.
  useEffect(() => scrollTo(active), [scrollTo, active, query]);
  return (
    <div className="popover-list" tabIndex={-1} {...getMenuProps({ ref: scroller, 'aria-label': 'Matches' })}>
      <div style={{ height: total * ROW_HEIGHT }}>
        {shown.map(({ index, start, row }) => (
          <button
            key={index}
            type="button"
            className="result"
            tabIndex={-1}
            style={{ top: start, height: ROW_HEIGHT }}
            {...getItemProps({
              item: index,
              index,
              'aria-posinset': index + 1,
              'aria-setsize': total,
              onClick: () => onChoose(row),
            })}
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
        ))}
      </div>
    </div>
  );
}
