import { type UseComboboxReturnValue, useCombobox } from 'downshift';
import { type ComponentProps, type KeyboardEvent, useMemo, useState } from 'react';
import { indexAfter } from '../ui/listKeys';

const MOVING_KEYS = ['ArrowDown', 'ArrowUp', 'PageDown', 'PageUp'];

interface Options {
  label: string;
  query: string;
  count: number;
  isOpen: boolean;
  onType(query: string): void;
  /** The options can lag behind the query, so the handler has to look the option up again. */
  onEnter(index: number): void;
  onEscape(): void;
  /** An arrow or page key was pressed. */
  onMove?(): void;
}

type Combobox = UseComboboxReturnValue<number>;

export interface Suggestions extends Pick<Combobox, 'getItemProps' | 'getMenuProps'> {
  active: number;
  inputProps(own?: Pick<ComponentProps<'input'>, 'ref' | 'onClick'>): ComponentProps<'input'>;
}

/**
 * A text field over a list whose options are in the worker, so downshift is given only their indexes. One option is
 * always marked, and only keys move the mark.
 */
export function useSuggestions(options: Options): Suggestions {
  const { label, query, count, isOpen, onType, onEnter, onEscape, onMove } = options;
  const [marked, setMarked] = useState(0);
  const active = Math.min(marked, Math.max(0, count - 1));
  const { getInputProps, getItemProps, getMenuProps } = useCombobox({
    items: useMemo(() => Array.from({ length: count }, (_, index) => index), [count]),
    inputValue: query,
    isOpen,
    highlightedIndex: active,
    // downshift reports a change only after the next render, which is too late for a quick Enter. So it changes nothing.
    stateReducer: (state) => state,
  });
  // downshift expects a list at all times, and a closed one is not rendered.
  getMenuProps({}, { suppressRefError: true });

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    // These move the caret.
    if (key === 'Home' || key === 'End') Object.assign(event, { preventDownshiftDefault: true });
    if (key === 'Enter') onEnter(active);
    else if (key === 'Escape') onEscape();
    else if (MOVING_KEYS.includes(key)) {
      if (isOpen) setMarked(indexAfter(key, active, count) ?? active);
      onMove?.();
    } else return;
    event.preventDefault();
  };
  const inputProps: Suggestions['inputProps'] = (own) =>
    getInputProps({
      ...own,
      'aria-label': label,
      ...(!isOpen && { 'aria-controls': undefined }),
      ...(!(isOpen && count > 0) && { 'aria-activedescendant': undefined }),
      spellCheck: false,
      onKeyDown,
      onChange: ({ currentTarget }) => {
        setMarked(0);
        onType(currentTarget.value);
      },
    });
  return { active, inputProps, getItemProps, getMenuProps };
}
