import { type FormEvent, type ReactElement, useEffect, useId, useRef, useState } from 'react';
import { plainKind, type Selector } from '../../core/order/selector';
import { startEngine } from '../store/engine';
import { useSession } from '../store/session';
import { Button } from '../ui/Button';
import { CORE_GROUP, type Fields, fieldsOf, NO_NAMESPACE, selectorOf } from './selectorForm';

const NARROWING: { field: keyof Fields; label: string; placeholder: string }[] = [
  { field: 'group', label: 'Group', placeholder: `any, or ${CORE_GROUP}` },
  { field: 'version', label: 'Version', placeholder: 'any' },
  { field: 'namespace', label: 'Namespace', placeholder: `any, or ${NO_NAMESPACE}` },
  { field: 'name', label: 'Name', placeholder: 'any' },
  { field: 'labels', label: 'Labels', placeholder: 'key=value, …' },
];

interface Props {
  /** The rule to edit. Without one, the form adds a rule. */
  initial?: Selector;
  onSubmit(selector: Selector): void;
  onCancel(): void;
}

export function RuleForm({ initial, onSubmit, onCancel }: Props): ReactElement {
  // The kinds to suggest come from the worker.
  useEffect(startEngine, []);
  const known = useSession(({ view }) => view?.kinds) ?? [];
  const [fields, setFields] = useState(fieldsOf(initial ?? {}));
  const [showsAll, setShowsAll] = useState(initial !== undefined && !plainKind(initial));
  const [fault, setFault] = useState<string>();
  const id = useId();
  const kindInput = useRef<HTMLInputElement>(null);
  useEffect(() => kindInput.current?.focus(), []);
  // Scroll the form into view, or its buttons could be below the bottom of the panel.
  useEffect(() => {
    const form = kindInput.current?.form;
    const observer = new ResizeObserver(() => form?.scrollIntoView({ block: 'nearest' }));
    if (form) observer.observe(form);
    return () => observer.disconnect();
  }, []);

  const submit = (event: FormEvent): void => {
    event.preventDefault();
    const selector = selectorOf(fields, known);
    if (typeof selector === 'string') setFault(selector);
    else onSubmit(selector);
  };
  const input = (field: keyof Fields, label: string, placeholder: string): ReactElement => (
    <label key={field} className="rule-field">
      <span className="muted">{label}</span>
      <input
        ref={field === 'kind' ? kindInput : undefined}
        className="input"
        list={id + field}
        autoComplete="off"
        spellCheck={false}
        placeholder={placeholder}
        value={fields[field]}
        onChange={({ target }) => {
          setFields({ ...fields, [field]: target.value });
          setFault(undefined);
        }}
      />
    </label>
  );
  const counts = new Map<string, number>();
  for (const { kind, count } of known) counts.set(kind, (counts.get(kind) ?? 0) + count);
  const groups = new Set(
    known
      .filter(({ kind }) => !counts.has(fields.kind) || kind === fields.kind)
      .map(({ group }) => group || CORE_GROUP),
  );
  return (
    <form className="rule-form column" onSubmit={submit} onKeyDown={({ key }) => key === 'Escape' && onCancel()}>
      {input('kind', 'Kind', showsAll ? 'any' : 'such as Secret')}
      {showsAll && NARROWING.map(({ field, label, placeholder }) => input(field, label, placeholder))}
      <datalist id={`${id}kind`}>
        {Array.from(counts, ([kind, count]) => (
          <option key={kind} value={kind} label={count > 0 ? `${kind} · ${count} loaded` : undefined} />
        ))}
      </datalist>
      <datalist id={`${id}group`}>
        {Array.from(groups, (group) => (
          <option key={group} value={group} />
        ))}
      </datalist>
      {fault && (
        <p className="error-text" role="alert">
          {fault}
        </p>
      )}
      <div className="row">
        <span className="grow">
          {!showsAll && (
            <button type="button" className="link" onClick={() => setShowsAll(true)}>
              More fields
            </button>
          )}
        </span>
        <Button look="small" onClick={onCancel}>
          Cancel
        </Button>
        <button type="submit" className="button small primary">
          {initial ? 'Save' : 'Add'}
        </button>
      </div>
    </form>
  );
}
