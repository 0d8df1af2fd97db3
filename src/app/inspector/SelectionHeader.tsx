import type { ReactElement, ReactNode } from 'react';
import { formatNumber } from '../../core/util/prose';
import type { Inspection } from '../../view/types';
import { useInspection } from '../store/inspection';
import { hueOf } from '../ui/hue';
import './inspector.css';

interface Props {
  /** Completes "Select a card to see …". */
  shows: string;
  children(inspection: Inspection): ReactNode;
}

/** Names the selection above whatever is said about it. */
export function SelectionHeader({ shows, children }: Props): ReactElement {
  const inspection = useInspection((state) => state.inspection);
  if (!inspection) return <p className="muted">Select a card to see {shows}.</p>;
  const { kind, group, name, namespace, file, line, count } = inspection;
  return (
    <div className="inspector column loose">
      <header>
        <p className="inspector-kind" data-hue={hueOf(group)} title={group || 'core group'}>
          {kind}
        </p>
        <h2>
          {name}
          {count > 1 && <span className="muted"> and {formatNumber(count - 1)} more</span>}
        </h2>
        <p className="muted">
          {namespace && `namespace ${namespace} · `}
          {file}, line {line}
        </p>
      </header>
      {children(inspection)}
    </div>
  );
}
