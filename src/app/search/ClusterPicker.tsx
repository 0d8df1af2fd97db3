import { Check, ChevronDown, ListFilter } from 'lucide-react';
import { type ReactElement, useRef, useState } from 'react';
import { counted } from '../../core/util/prose';
import type { ClusterChoices } from '../../view/types';
import { ask, reportFailure } from '../store/engine';
import { filterTo } from '../store/filter';
import { useAnswer } from '../store/latestAnswer';
import { useSession } from '../store/session';
import { useSuggestions } from './useSuggestions';
import './search.css';

const ALL = { id: undefined, name: 'All Clusters', namespace: '' };

function optionsOf(query: string, choices: ClusterChoices | undefined): (typeof ALL | ClusterChoices['clusters'][0])[] {
  return [...(query.trim() ? [] : [ALL]), ...(choices?.clusters ?? [])];
}

function Choices({ onChoose, onClose }: { onChoose(id: string | undefined): void; onClose(): void }): ReactElement {
  const current = useSession((session) => session.cluster);
  const [query, setQuery] = useState('');
  const choices = useAnswer((engine) => engine.clusters(query), [query]);
  const options = optionsOf(query, choices);
  const unlisted = choices ? choices.total - choices.clusters.length : 0;
  const chooseAt = async (index: number): Promise<void> => {
    const option = optionsOf(query, (await ask((engine) => engine.clusters(query)))?.answer)[index];
    if (option) onChoose(option.id);
  };
  const { inputProps, getMenuProps, getItemProps } = useSuggestions({
    label: 'Find a Cluster',
    query,
    count: options.length,
    isOpen: true,
    onType: setQuery,
    onEnter: (index) => chooseAt(index).catch(reportFailure),
    onEscape: onClose,
  });
  return (
    <div className="popover">
      <input className="input" placeholder="Name, namespace or key=value" {...inputProps()} />
      <div className="popover-list" tabIndex={-1} {...getMenuProps({ 'aria-label': 'Clusters' })}>
        {options.map(({ id, name, namespace }, index) => (
          <button
            key={id ?? ''}
            type="button"
            className="cluster-choice row"
            tabIndex={-1}
            {...getItemProps({ item: index, index, onClick: () => onChoose(id) })}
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
