import type { ReactElement } from 'react';
import { counted } from '../../core/util/prose';
import type { InputSummary } from '../../view/types';

/** The skipped files, grouped by reason. */
export function Skipped({ groups }: { groups: InputSummary['skipped'] }): ReactElement {
  return (
    <ul>
      {groups.map(({ reason, files, count }) => (
        <li key={reason}>
          {reason}
          <p className="muted">
            {files.join(', ')}
            {count > files.length && ` and ${counted(count - files.length, 'more file')}`}
          </p>
        </li>
      ))}
    </ul>
  );
}
