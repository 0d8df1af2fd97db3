import { Search as Lens, X } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useEffect, useId, useRef, useState } from 'react';
import { counted, formatNumber } from '../../core/util/prose';
import type { RowView } from '../../view/types';
import { ask, reportFailure } from '../store/engine';
import { filterTo } from '../store/filter';
import { setQuery, showResult, useSearch } from '../store/search';
import { IconButton } from '../ui/Button';
import { indexAfter } from '../ui/listKeys';
import { isForPage } from '../ui/typing';
import { Results } from './Results';
import './search.css';

/** Longer than any name, and short enough that a dump pasted here by mistake does no harm. */
const MAX_QUERY = 400;

export function Search(): ReactElement {
  const { query, found } = useSearch();
  const input = useRef<HTMLInputElement>(null);
  /** Where the focus came from, for Escape to go back to. */
  const origin = useRef<EventTarget>(null);
  const listId = useId();
  const [isOpen, setIsOpen] = useState(false);
  const [wanted, setWanted] = useState(0);
  const total = found?.total ?? 0;
  const active = Math.min(wanted, Math.max(0, total - 1));
  const isListing = isOpen && total > 0;

  useEffect(() => {
    const onSlash = (event: globalThis.KeyboardEvent): void => {
      if (event.key !== '/' || event.metaKey || !isForPage(event)) return;
      event.preventDefault();
      input.current?.focus();
      input.current?.select();
      setIsOpen(true);
    };
    document.addEventListener('keydown', onSlash);
    return () => document.removeEventListener('keydown', onSlash);
  }, []);

  const choose = (row: RowView | undefined): void => {
    if (!row) return;
    showResult(row);
    setIsOpen(false);
  };
  const leave = (): void => {
    input.current?.blur();
    if (origin.current instanceof HTMLElement) origin.current.focus();
  };
  const change = (text: string): void => {
    setQuery(text);
    setWanted(0);
    setIsOpen(true);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = indexAfter(event.key, active, total);
    if (next !== undefined) {
      if (isOpen) setWanted(next);
      setIsOpen(true);
    } else if (event.key === 'Enter') {
      // Asked afresh, since Enter can come before the results of the last key.
      ask((engine) => engine.results(query, active, 1)).then((fresh) => choose(fresh?.answer[0]), reportFailure);
    } else if (event.key === 'Escape') {
      if (query) setQuery('');
      else leave();
      setIsOpen(false);
    } else return;
    event.preventDefault();
  };
  return (
    <search
      className="search row"
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || setIsOpen(false)}
    >
      <Lens size={14} className="muted" aria-hidden />
      <input
        ref={input}
        role="combobox"
        aria-label="Search"
        aria-keyshortcuts="/"
        aria-expanded={isListing}
        aria-controls={isListing ? listId : undefined}
        aria-activedescendant={isListing ? `${listId}-${active}` : undefined}
        placeholder="Search"
        autoComplete="off"
        spellCheck={false}
        maxLength={MAX_QUERY}
        value={query}
        onChange={({ target }) => change(target.value)}
        onFocus={({ relatedTarget }) => {
          origin.current = relatedTarget;
          setIsOpen(true);
        }}
        onClick={() => setIsOpen(true)}
        onKeyDown={onKeyDown}
      />
      {found && <span className="search-total muted">{formatNumber(total)}</span>}
      {query ? (
        <IconButton label="Clear the search" icon={X} quiet onClick={() => setQuery('')} />
      ) : (
        <kbd aria-hidden>/</kbd>
      )}
      {isOpen && (
        // biome-ignore lint/a11y/noStaticElementInteractions: this only keeps the focus in the field
        <div className="popover" onMouseDown={(event) => event.preventDefault()}>
          {found && isListing && (
            <Results id={listId} query={found.query} total={total} active={active} onChoose={choose} />
          )}
          <p className="popover-foot muted" role="status">
            {found && <strong>{total > 0 ? counted(total, 'match', 'matches') : 'No match'}. </strong>}
            {found?.hidden ? (
              <button type="button" className="link" onClick={() => filterTo(undefined)}>
                Show {formatNumber(found.hidden)} that the filter hides
              </button>
            ) : total > 0 ? (
              'Enter shows the marked one in the plan.'
            ) : (
              <>
                Type part of a kind, name or namespace, or a label as <code>key=value</code>. Every word has to match.
              </>
            )}
          </p>
        </div>
      )}
    </search>
  );
}
