import type { ReactElement } from 'react';
import { counted } from '../../core/util/prose';
import { useAnswer } from '../store/latestAnswer';
import { useSession } from '../store/session';
import { SelectionHeader } from './SelectionHeader';

const MAX_LINES = 2000;
const LOOKS: Partial<Record<string, string>> = { '+': 'added', '-': 'removed', '@': 'muted' };

function Diff({ objectId, count }: { objectId: string; count: number }): ReactElement {
  const mutation = useSession(({ view }) => view?.mutation);
  const isPending = mutation?.isPending;
  const stoppedAt = mutation?.isPending === false ? (mutation.failure?.index ?? mutation.undecided) : undefined;
  const diff = useAnswer((engine) => engine.diff(objectId), [objectId]);
  if (isPending || diff === undefined) return <p className="muted">Running the mutators…</p>;
  const subject = count > 1 ? 'the first of these. Open the stack to see the others.' : 'this object.';
  return (
    <>
      {stoppedAt !== undefined && (
        <p className="callout">
          The run stopped at step {stoppedAt + 1}. This goes only as far as the steps before it.
        </p>
      )}
      {diff ? (
        <Lines diff={diff} />
      ) : (
        <p className="muted">
          No {stoppedAt !== undefined && 'earlier '}step changes {subject}
        </p>
      )}
    </>
  );
}

function Lines({ diff }: { diff: string }): ReactElement {
  // The first two lines repeat the object's name.
  const lines = diff.trimEnd().split('\n').slice(2);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section className="code-block diff" aria-label="Before and after" tabIndex={0}>
      {[...lines.slice(0, MAX_LINES).entries()].map(([at, line]) => (
        <pre key={at} className={LOOKS[line.charAt(0)]}>
          {line.startsWith('@') ? '⋯' : line}
        </pre>
      ))}
      {lines.length > MAX_LINES && <p className="muted">And {counted(lines.length - MAX_LINES, 'more line')}.</p>}
    </section>
  );
}

export function Changes(): ReactElement {
  return (
    <SelectionHeader shows="what the mutators change in it">
      {({ objectId, count }) => <Diff objectId={objectId} count={count} />}
    </SelectionHeader>
  );
}
