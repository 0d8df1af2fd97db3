import { Search as Lens, X } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { counted, formatNumber } from '../../core/util/prose';
import type { RowView } from '../../view/types';
import { ask, reportFailure } from '../store/engine';
import { filterTo } from '../store/filter';
import { setQuery, showResult, useSearch } from '../store/search';
import { IconButton } from '../ui/Button';
import { isForPage } from '../ui/typing';
import { Results } from './Results';
import { useSuggestions } from './useSuggestions';
import './search.css';

/** Longer than any name, and short enough that a dump pasted here by mistake does no harm. */
const MAX_QUERY = 400;

export function Search(): ReactElement {
  const { query, found } = useSearch();
  const input = useRef<HTMLInputElement>(null);
  /** Where the focus came from, for Escape to go back to. */
  const origin = useRef<EventTarget>(null);
  const [isOpen, setIsOpen] = useState(false);
  const total = found?.total ?? 0;
  const isListing = isOpen && total > 0;

  useEffect(() => {
    const onSlash = (event: KeyboardEvent): void => {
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
  const suggestions = useSuggestions({
    label: 'Search',
    query,
    count: total,
    isOpen: isListing,
    onType(text) {
      setQuery(text);
      setIsOpen(true);
    },
    onMove: () => setIsOpen(true),
    onEnter: (index) =>
      ask((engine) => engine.results(query, index, 1)).then((fresh) => choose(fresh?.answer[0]), reportFailure),
    onEscape() {
      if (query) setQuery('');
      else leave();
      setIsOpen(false);
    },
  });
  return (
    <search
      className="search row"
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || setIsOpen(false)}
    >
      <Lens size={14} className="muted" aria-hidden />
      <input
        aria-keyshortcuts="/"
        placeholder="Search"
        maxLength={MAX_QUERY}
        onFocus={({ relatedTarget }) => {
          origin.current = relatedTarget;
          setIsOpen(true);
        }}
        {...suggestions.inputProps({ ref: input, onClick: () => setIsOpen(true) })}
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
            <Results query={found.query} total={total} suggestions={suggestions} onChoose={choose} />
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
