import { ChevronDown } from 'lucide-react';
import type { KeyboardEvent, ReactElement } from 'react';

export interface Option<T extends string> {
  value: T;
  label: string;
  /** The heading that the option is listed under. */
  section?: string;
}

interface Props<T extends string> {
  label: string;
  hideLabel?: boolean;
  /** A choice is an action, so the arrow keys open the list rather than choose the next option. */
  isMenu?: boolean;
  value: T;
  options: readonly Option<T>[];
  onChange(value: NoInfer<T>): void;
}

function openOnArrow(event: KeyboardEvent<HTMLSelectElement>): void {
  if (!event.key.startsWith('Arrow') || event.altKey || !event.currentTarget.showPicker) return;
  event.preventDefault();
  event.currentTarget.showPicker();
}

export function Select<T extends string>({
  label,
  hideLabel,
  isMenu,
  value,
  options,
  onChange,
}: Props<T>): ReactElement {
  const listed = (section: string | undefined): ReactElement[] =>
    options
      .filter((option) => option.section === section)
      .map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ));
  return (
    <span className="select">
      {!hideLabel && (
        <span className="muted" aria-hidden>
          {label}
        </span>
      )}
      <span className="ellipsis" aria-hidden>
        {options.find((option) => option.value === value)?.label}
      </span>
      <ChevronDown size={13} aria-hidden />
      <select
        aria-label={label}
        value={value}
        onKeyDown={isMenu ? openOnArrow : undefined}
        onChange={({ target }) => onChange(target.value as T)}
      >
        {[...new Set(options.map(({ section }) => section))].map((section) =>
          section ? (
            <optgroup key={section} label={section}>
              {listed(section)}
            </optgroup>
          ) : (
            listed(undefined)
          ),
        )}
      </select>
    </span>
  );
}
