import type { ReactElement } from 'react';
import { counted } from '../core/util/prose';
import { cancelTask } from './store/engine';
import { useSession } from './store/session';
import { Button } from './ui/Button';

export function TaskProgress(): ReactElement | null {
  const task = useSession((session) => session.task);
  if (!task) return null;
  const { title, progress, canCancel } = task;
  return (
    <div className="message progress">
      <div className="column grow">
        <p className="row">
          <span className="ellipsis grow">{title}…</span>
          {/* Hidden from screen readers, where each new count would interrupt the last. */}
          <span className="muted" aria-hidden>
            {progress && counted(progress.objects, 'object')}
          </span>
        </p>
        <progress aria-label={title} value={progress?.share} />
      </div>
      {canCancel && (
        <Button look="small" onClick={cancelTask}>
          Cancel
        </Button>
      )}
    </div>
  );
}
