import type { ReactElement } from 'react';
import { counted } from '../../core/util/prose';
import type { PlanView } from '../../view/types';
import { changeSettings, useWorkspace } from '../store/workspace';
import { CommittedInput } from '../ui/CommittedInput';

const SENSITIVE = /PASSWORD|SECRET$|TOKEN|CREDENTIALS|_B64$/i;

/** The optional form for a template's placeholders. */
export function Variables({ view: { variables } }: { view: PlanView }): ReactElement | null {
  const values = useWorkspace(({ settings }) => settings.variables) ?? {};
  if (variables.length === 0) return null;
  const change = (name: string, value: string): void => {
    const entries = [...Object.entries(values).filter(([key]) => key !== name), ...(value ? [[name, value]] : [])];
    changeSettings({ variables: Object.fromEntries(entries) });
  };
  return (
    <section className="column">
      <h2 className="eyebrow">Template values</h2>
      <details className="callout variables">
        <summary className="link">{counted(variables.length, 'placeholder')}, all optional</summary>
        <p className="muted">One without a value takes its default, or stays as it is.</p>
        {variables.map(({ name, fallback }) => (
          <CommittedInput
            key={name}
            label={name}
            type={SENSITIVE.test(name) ? 'password' : 'text'}
            placeholder={fallback}
            value={Object.hasOwn(values, name) ? (values[name] ?? '') : ''}
            onCommit={(value) => change(name, value)}
          />
        ))}
      </details>
    </section>
  );
}
