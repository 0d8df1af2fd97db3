import { Check, ChevronDown, ListFilter } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useCallback, useEffect, useId, useRef, useState } from 'react';
import { counted } from '../../core/util/prose';
import type { ClusterChoices } from '../../view/types';
import { ask, reportFailure } from '../store/engine';
import { filterTo } from '../store/filter';
import { type Question, useAnswer } from '../store/latestAnswer';
import { useSession } from '../store/session';
import { indexAfter } from '../ui/listKeys';
import './search.css';

const ALL = { id: undefined, name: 'All Clusters', namespace: '' };

function optionsOf(query: string, choices: ClusterChoices | undefined): (typeof ALL | ClusterChoices['clusters'][0])[] {
  return [...(query.trim() ? [] : [ALL]), ...(choices?.clusters ?? [])];
}

function Choices({ onChoose, onClose }: { onChoose(id: string | undefined): void; onClose(): void }): ReactElement {
  const current = useSession((session) => session.cluster);
  const listId = useId();
  const [query, setQuery] = useState('');
  const [active, setActive] = useState(0);
  const question = useCallback<Question<ClusterChoices>>((engine) => engine.clusters(query), [query]);
  const choices = useAnswer(question);
  const options = optionsOf(query, choices);
  const unlisted = choices ? choices.total - choices.clusters.length : 0;
  useEffect(() => {
    document.getElementById(`${listId}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [listId, active]);

  const chooseActive = async (): Promise<void> => {
    // Asked afresh, since Enter can come before the answer to the last key.
    const option = optionsOf(query, (await ask(question))?.answer)[active];
    if (option) onChoose(option.id);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = indexAfter(event.key, active, options.length);
    if (next !== undefined) setActive(next);
    else if (event.key === 'Enter') chooseActive().catch(reportFailure);
    else if (event.key === 'Escape') onClose();
    else return;
    event.preventDefault();
  };
  return (
    <div className="popover">
      <input
        className="input"
        role="combobox"
        aria-label="Find a Cluster"
        aria-expanded
        aria-controls={listId}
        aria-activedescendant={options[active] && `${listId}-${active}`}
        placeholder="Name, namespace or key=value"
        // biome-ignore lint/a11y/noAutofocus: the picker has just been opened
        autoFocus
        autoComplete="off"
        spellCheck={false}
        value={query}
        onChange={({ target }) => {
          setQuery(target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div id={listId} className="popover-list" role="listbox" aria-label="Clusters" tabIndex={-1}>
        {options.map(({ id, name, namespace }, at) => (
          <button
            key={id ?? ''}
            id={`${listId}-${at}`}
            type="button"
            className="cluster-choice row"
            role="option"
            tabIndex={-1}
            aria-selected={at === active}
            onClick={() => onChoose(id)}
          >
            <Check size={13} visibility={id === current ? 'visible' : 'hidden'} aria-hidden />
            <span className="ellipsis grow">{name}</span> <span className="ellipsis muted">{namespace}</span>
          </button>
        ))}
      </div>
      {(unlisted > 0 || choices?.total === 0) && (
        <p className="popover-foot muted">
          {unlisted > 0 ? `${counted(unlisted, 'more Cluster')}. Type to find one.` : 'No Cluster matches.'}
        </p>
      )}
    </div>
  );
}

/** `name` is that of the Cluster that the plan is filtered to. */
export function ClusterPicker({ name }: { name: string | undefined }): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const close = (): void => {
    setIsOpen(false);
    opener.current?.focus();
  };
  const choose = (id: string | undefined): void => {
    filterTo(id);
    close();
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: these only follow the focus of the controls inside
    <div
      className="cluster-picker row"
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || setIsOpen(false)}
      onMouseDown={(event) => event.target instanceof HTMLInputElement || event.preventDefault()}
    >
      <button
        ref={opener}
        type="button"
        className={`button small ${name === undefined ? '' : 'filtering'}`}
        aria-haspopup="listbox"
        aria-expanded={isOpen}
        onClick={() => setIsOpen(!isOpen)}
      >
        <ListFilter size={13} aria-hidden />
        <span className="visually-hidden">Filter:</span>
        <span className="ellipsis">{name ?? ALL.name}</span>
        <ChevronDown size={13} aria-hidden />
      </button>
      {isOpen && <Choices onChoose={choose} onClose={close} />}
    </div>
  );
}
