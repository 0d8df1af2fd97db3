import { Ban, X } from 'lucide-react';
import { type ReactElement, useEffect } from 'react';
import { DroppedChoices } from './saved/DroppedChoices';
import { StorageFault } from './saved/StorageFault';
import { restartEngine } from './store/engine';
import { notify, useSession } from './store/session';
import { TaskProgress } from './TaskProgress';
import { Button, IconButton } from './ui/Button';
import { FollowLink, Sentences } from './ui/Prose';

const INFO_MS = 10_000;

/** Progress, failures and notices. A refusal stays until it is dismissed, since it takes some reading. */
export function Messages(): ReactElement {
  const notice = useSession((session) => session.notice);
  const failure = useSession((session) => session.failure);
  const unfetched = useSession((session) => session.unfetched);
  const announcement = useSession((session) => session.announcement);
  useEffect(() => {
    const timer = notice?.tone === 'info' ? setTimeout(() => notify(undefined), INFO_MS) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div className="messages column" role="status">
      <div className="visually-hidden">
        <FollowLink value={undefined}>
          <Sentences key={announcement.count} lines={announcement.lines} />
        </FollowLink>
      </div>
      <TaskProgress />
      <StorageFault />
      <DroppedChoices />
      {unfetched && !failure && (
        <div className="message refusal">
          <p className="grow">Part of this page could not be fetched. Check the connection, and reload.</p>
        </div>
      )}
      {failure && (
        <div className="message refusal">
          <p className="grow">The engine failed, so what is shown may be out of date: {failure}</p>
          <Button look="small" onClick={restartEngine}>
            Restart it
          </Button>
        </div>
      )}
      {notice && (
        <div className={`message ${notice.tone}`}>
          {notice.tone === 'refusal' && <Ban size={15} aria-hidden />}
          <div className="column grow">
            <Sentences lines={notice.lines} />
          </div>
          {notice.actions?.map(({ label, run }) => (
            <Button key={label} look="small" onClick={run}>
              {label}
            </Button>
          ))}
          <IconButton label="Dismiss" icon={X} quiet onClick={() => notify(undefined)} />
        </div>
      )}
    </div>
  );
}
