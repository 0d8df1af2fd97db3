import { type FormEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import { editInTurn, reportFailure } from '../store/engine';
import { type Draft, type MutatorStep, STEP_FORMS } from '../store/mutators';
import { Button } from '../ui/Button';

interface Props {
  draft: Draft;
  submitLabel: string;
  onChange(draft: Draft): void;
  onSubmit(step: MutatorStep): void;
  onCancel(): void;
}

export function StepForm({ draft, submitLabel, onChange, onSubmit, onCancel }: Props): ReactElement {
  /** A busy worker answers late, when the user may have corrected the draft or closed the form. */
  const submitted = useRef<Draft>(undefined);
  const isClosed = useRef(false);
  const [fault, setFault] = useState<string>();
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector<HTMLElement>('.input')?.focus(), []);
  const change = (changes: Partial<Draft>): void => {
    submitted.current = undefined;
    onChange({ ...draft, ...changes });
    setFault(undefined);
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    submitted.current = draft;
    editInTurn(async (engine) => {
      const step = await engine.stepOf(draft);
      if (isClosed.current || submitted.current !== draft) return;
      if (typeof step === 'string') return setFault(step);
      // A double click submits twice before the form closes.
      isClosed.current = true;
      onSubmit(step);
    }).catch(reportFailure);
  };
  const cancel = (): void => {
    isClosed.current = true;
    onCancel();
  };
  const { title, fields } = STEP_FORMS[draft.type];
  return (
    <form
      ref={form}
      className="step-form column"
      aria-label={title}
      onSubmit={submit}
      onKeyDown={({ key }) => key === 'Escape' && cancel()}
    >
      <strong>{title}</strong>
      {fields.map(({ key, label, example, form: kind }) => {
        const Control = kind ? 'textarea' : 'input';
        return (
          // biome-ignore lint/a11y/noLabelWithoutControl: Control is one
          <label key={key} className="field">
            <span className="muted">{label}</span>
            <Control
              className="input"
              {...(kind && { rows: key ? 2 : 6 })}
              autoComplete="off"
              spellCheck={false}
              placeholder={example}
              value={draft.texts[key] ?? ''}
              onChange={({ target }) => change({ texts: { ...draft.texts, [key]: target.value } })}
            />
          </label>
        );
      })}
      <label className="field">
        <span className="muted">Only for (kind or selector, optional)</span>
        <input
          className="input"
          autoComplete="off"
          spellCheck={false}
          placeholder="Secret, or {kind: Secret, name: x}"
          value={draft.selector}
          onChange={({ target }) => change({ selector: target.value })}
        />
      </label>
      {fault && (
        <p className="error-text" role="alert">
          {fault}
        </p>
      )}
      <div className="row">
        <span className="grow" />
        <Button look="small" onClick={cancel}>
          Cancel
        </Button>
        <button type="submit" className="button small primary">
          {submitLabel}
        </button>
      </div>
    </form>
  );
}
