import { ArrowUpDown } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { ComparedRow, ComparisonView } from '../../view/types';
import { hueOf } from '../ui/hue';

const ROW_HEIGHT = 28;
const HEADING_HEIGHT = 26;

type Side = 'left' | 'right';

function topsOf(rows: readonly ComparedRow[]): number[] {
  let top = -ROW_HEIGHT;
  return rows.map(({ heading }) => {
    top += ROW_HEIGHT + (heading ? HEADING_HEIGHT : 0);
    return top;
  });
}

/** Two columns, with a line from each row to where the other side has it. */
export function Diagram({ comparison }: { comparison: ComparisonView }): ReactElement {
  const { connections, hiddenRows } = comparison;
  const [hovered, setHovered] = useState<{ side: Side; row: number }>();
  const tops = { left: topsOf(comparison.left), right: topsOf(comparison.right) };
  const height = Math.max(tops.left.at(-1) ?? 0, tops.right.at(-1) ?? 0) + ROW_HEIGHT;
  const isLit = (connection: Record<Side, number>): boolean =>
    hovered !== undefined && connection[hovered.side] === hovered.row;

  const column = (side: Side): ReactElement => (
    <ol aria-label={`The ${side} order`}>
      {comparison[side].map(({ title, detail, group, heading }, row) => {
        const own = connections.filter((connection) => connection[side] === row);
        const isSwapped = own.some(({ swapped }) => swapped);
        const isAlone = own.length === 0 && hiddenRows === 0;
        return (
          <li key={tops[side][row]}>
            {heading && (
              <p className="eyebrow" style={{ lineHeight: `${HEADING_HEIGHT}px` }}>
                {heading}
              </p>
            )}
            <div
              className={`compare-row row ${isSwapped ? 'swapped' : ''} ${isAlone ? 'alone' : ''} ${own.some(isLit) ? 'lit' : ''}`}
              style={{ height: ROW_HEIGHT - 3, marginBottom: 3 }}
              onPointerEnter={() => setHovered({ side, row })}
              onPointerLeave={() => setHovered(undefined)}
            >
              <strong className="ellipsis" data-hue={group === undefined ? undefined : hueOf(group)}>
                {title}
              </strong>
              <span className="grow muted ellipsis">{detail}</span>
              {isAlone && <span className="muted">only here</span>}
              {isSwapped && <ArrowUpDown size={13} role="img" aria-label="changes place" />}
            </div>
          </li>
        );
      })}
    </ol>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section className="compare-diagram" aria-label="Both orders" tabIndex={0}>
      {column('left')}
      <svg viewBox={`0 0 100 ${height}`} height={height} preserveAspectRatio="none" aria-hidden="true">
        {connections.map((connection) => {
          const [from, to] = (['left', 'right'] as const).map(
            (side) => (tops[side][connection[side]] ?? 0) + ROW_HEIGHT / 2 - 1,
          );
          const look = isLit(connection) ? 'lit' : connection.swapped ? 'swapped' : undefined;
          return <path key={`${from}/${to}`} className={look} d={`M0,${from}C50,${from} 50,${to} 100,${to}`} />;
        })}
      </svg>
      {column('right')}
    </section>
  );
}
