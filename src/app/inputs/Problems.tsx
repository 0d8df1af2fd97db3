import type { ReactElement } from 'react';
import { counted } from '../../core/util/prose';
import type { InputSummary } from '../../view/types';
import { openDialog } from '../store/session';
import { useWorkspace } from '../store/workspace';

/** What could not be read, each a link to its line. */
export function Problems({ inputs }: { inputs: readonly InputSummary[] }): ReactElement | null {
  const total = inputs.reduce((sum, { problemCount }) => sum + problemCount, 0);
  const listed = inputs.flatMap(({ id, problems }) =>
    problems.map((problem, at) => ({ ...problem, inputId: id, key: `${id}/${at}` })),
  );
  const cutDown = useWorkspace((workspace) => workspace.inputs).flatMap(({ id, isCutDown }) => (isCutDown ? id : []));
  if (total === 0) return null;
  return (
    <section className="column">
      <h2 className="eyebrow">Not read</h2>
      {listed.map(({ inputId, file, line, message, key }) => (
        <div key={key} className="callout error">
          {cutDown.includes(inputId) ? (
            <strong>
              {file}, line {line}
            </strong>
          ) : (
            <button
              type="button"
              className="link"
              title="Edit the file at this line"
              onClick={() => openDialog({ name: 'edit', inputId, path: file, line })}
            >
              {file}, line {line}
            </button>
          )}
          <p>{message}</p>
        </div>
      ))}
      {total > listed.length && <p className="muted">And {counted(total - listed.length, 'more problem')}.</p>}
    </section>
  );
}
