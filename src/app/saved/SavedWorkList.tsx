import { Trash2 } from 'lucide-react';
import { type ReactElement, useRef, useState } from 'react';
import { MAX_SAVED, type SavedEntry } from '../store/browserStorage';
import { reopen } from '../store/opening';
import { deleteSaved, openUnder, setKeepsObjects, useCurrent, useSavedWork } from '../store/savedWork';
import { Button, IconButton } from '../ui/Button';
import { describeSettings } from './describe';
import './saved.css';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function titleOf({ key, work }: SavedEntry): string {
  const hasObjects = work.objectsKey !== undefined || Boolean(openUnder(key)?.workspace.inputs.length);
  return describeSettings(work.settings) || (hasObjects ? `The plan of ${work.sources.join(', ')}` : '');
}

/** Asks for confirmation, since Undo does not cover the browser's storage. */
function Delete({ what, onDelete }: { what: string; onDelete(): void }): ReactElement {
  const [isAsking, setIsAsking] = useState(false);
  if (!isAsking) return <IconButton label={`Delete ${what}`} icon={Trash2} quiet onClick={() => setIsAsking(true)} />;
  return (
    <Button look="small" autoFocus onClick={onDelete} onBlur={() => setIsAsking(false)}>
      Delete for good
    </Button>
  );
}

function Row({ entry, onDelete }: { entry: SavedEntry; onDelete(): void }): ReactElement {
  const { savedAt, sources, objectsKey, isShared } = entry.work;
  const title = titleOf(entry);
  const facts = [WHEN.format(savedAt), sources.join(', '), objectsKey && 'objects kept', isShared && 'shared with you'];
  return (
    <li className="row">
      <div className="grow">
        <p className="ellipsis">{title}</p>
        <p className="ellipsis muted">{facts.filter(Boolean).join(' · ')}</p>
      </div>
      <Button look="small" aria-label={`Open ${title}`} onClick={() => reopen(entry)}>
        Open
      </Button>
      <Delete what={title} onDelete={onDelete} />
    </li>
  );
}

export function SavedWorkList(): ReactElement {
  const { saved, unreadable, keepsObjects } = useSavedWork();
  const current = useCurrent()?.key;
  const choice = useRef<HTMLInputElement>(null);
  const others = saved.filter((one) => one.key !== current && titleOf(one));
  const remove = (key: string): void => {
    deleteSaved(key);
    choice.current?.focus();
  };
  return (
    <section className="column" aria-label="Saved in this browser">
      <h3 className="eyebrow">Saved in this browser</h3>
      <label className="row">
        <input
          ref={choice}
          type="checkbox"
          checked={keepsObjects}
          onChange={({ target }) => setKeepsObjects(target.checked)}
        />
        Keep the objects too: their names, labels, owners and references
      </label>
      <p className="muted">
        Secret and ConfigMap data is never saved. Unticking deletes every kept object. Rules, options and mutators are
        saved either way, for your last {MAX_SAVED} pieces of work.
      </p>
      {others.length + unreadable.length > 0 && (
        <ul className="list-box saved-list">
          {others.map((entry) => (
            <Row key={entry.key} entry={entry} onDelete={() => remove(entry.key)} />
          ))}
          {unreadable.map(({ key, reason }) => (
            <li key={key} className="row">
              <p className="grow muted">This saved work {reason}.</p>
              <Delete what="unreadable work" onDelete={() => remove(key)} />
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
