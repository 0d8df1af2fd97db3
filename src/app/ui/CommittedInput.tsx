import { type ComponentProps, type ReactElement, useState } from 'react';

interface Props extends Pick<ComponentProps<'input'>, 'type' | 'placeholder'> {
  label: string;
  value: string;
  onCommit(value: string): void;
}

/** A text field that reports once, on Enter or on leaving, so that a whole entry is one undo step. */
export function CommittedInput({ label, value, onCommit, ...rest }: Props): ReactElement {
  const [draft, setDraft] = useState<string>();
  const commit = (): void => {
    if (draft !== undefined && draft !== value) onCommit(draft);
    setDraft(undefined);
  };
  return (
    <label className="field">
      <span className="muted">{label}</span>
      <input
        className="input"
        autoComplete="off"
        spellCheck={false}
        value={draft ?? value}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={commit}
        onKeyDown={({ key }) => key === 'Enter' && commit()}
        {...rest}
      />
    </label>
  );
}
