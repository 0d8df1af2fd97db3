import type { ReactElement } from 'react';
import type { Assumed, AssumptionControl, CrdLabels, PlanView } from '../../view/types';
import { openDialog } from '../store/session';
import { changeSettings, useWorkspace } from '../store/workspace';
import { Button } from '../ui/Button';
import { Command } from '../ui/Command';
import { CommittedInput } from '../ui/CommittedInput';
import { Sentence } from '../ui/Prose';
import { type Option, Select } from '../ui/Select';
import { NamespaceSelect } from './PlanOptionsForm';
import './options.css';

const CRD_LABELS: Option<CrdLabels>[] = [
  { value: 'unseen', label: 'not seen' },
  { value: 'seen', label: 'seen' },
  { value: 'move', label: 'move' },
  { value: 'move-hierarchy', label: 'move-hierarchy' },
];

const SWITCHES = { backup: 'Read it as a backup', predictOwners: 'Predict owners' };

function Control({ control, view }: { control: AssumptionControl; view: PlanView }): ReactElement {
  const assumed = useWorkspace(({ settings }) => settings.assumed);
  const assume = (changes: Assumed): void => changeSettings({ assumed: { ...assumed, ...changes } });
  switch (control.type) {
    case 'namespace':
      return <NamespaceSelect view={view} />;
    case 'crds':
      return (
        <details className="assumed-kinds">
          <summary className="link">Change what is assumed</summary>
          {control.kinds.map(({ groupKind, labels }) => (
            <div key={groupKind} className="row">
              <span className="grow ellipsis" title={groupKind}>
                {groupKind.split('.')[0]}
              </span>
              <Select
                label={`CRD of ${groupKind}`}
                hideLabel
                value={labels}
                options={CRD_LABELS}
                onChange={(chosen) => assume({ crds: { ...assumed.crds, [groupKind]: chosen } })}
              />
            </div>
          ))}
        </details>
      );
    case 'references':
      return (
        <div className="row wrap">
          <Button look="small" onClick={() => openDialog({ name: 'references', kinds: control.kinds })}>
            Describe {control.kinds.length > 1 ? 'these kinds' : 'this kind'}
          </Button>
        </div>
      );
    case 'providerNamespaces':
      return (
        <CommittedInput
          label="Provider namespaces"
          value={control.namespaces.join(', ')}
          onCommit={(typed) => assume({ providerNamespaces: typed.split(/[\s,]+/).filter(Boolean) })}
        />
      );
    default:
      return (
        <label className="row">
          <input
            type="checkbox"
            checked={assumed[control.type] ?? control.on}
            onChange={({ target }) => assume({ [control.type]: target.checked })}
          />
          {SWITCHES[control.type]}
        </label>
      );
  }
}

export function Assumptions({ view }: { view: PlanView }): ReactElement | null {
  if (view.assumptions.length === 0) return null;
  return (
    <section id="assumptions" className="column">
      <h2 className="eyebrow">Assumptions</h2>
      {view.assumptions.map(({ text, command, control }, at) => (
        <div key={control && control.type !== 'namespace' ? control.type : at} className="callout">
          <Sentence parts={text} />
          {command && (
            <details className="settle">
              <summary className="link">The command that settles it</summary>
              <Command text={command} />
            </details>
          )}
          {control && <Control control={control} view={view} />}
        </div>
      ))}
    </section>
  );
}
