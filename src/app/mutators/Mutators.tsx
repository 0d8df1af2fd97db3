import { FileDown, FileUp } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { engine, reportFailure } from '../store/engine';
import {
  type Draft,
  editSteps,
  importPipeline,
  type MutatorStep,
  STEP_FORMS,
  STEP_TYPES,
  type StepType,
  useSteps,
} from '../store/mutators';
import { useSession } from '../store/session';
import { Button } from '../ui/Button';
import { download } from '../ui/download';
import { FilePicker } from '../ui/FilePicker';
import { type Option, Select } from '../ui/Select';
import { Result } from './Result';
import { StepForm } from './StepForm';
import { StepRow } from './StepRow';
import './mutators.css';

const TYPES: Option<StepType | ''>[] = [
  { value: '', label: 'Add a step' },
  ...STEP_TYPES.map((value) => ({ value, label: STEP_FORMS[value].title })),
];

export function Mutators(): ReactElement {
  const steps = useSteps();
  const view = useSession((session) => session.view);
  /** The open form, and the step that it replaces. It names the step itself, since the list can change meanwhile. */
  const [editing, setEditing] = useState<{ draft: Draft; step?: MutatorStep }>();
  const close = (): void => setEditing(undefined);
  const submit = (step: MutatorStep): void => {
    const old = editing?.step;
    editSteps((all) =>
      old && all.includes(old)
        ? all.map((one) => (one === old ? { ...step, enabled: old.enabled } : one))
        : [...all, step],
    );
    close();
  };
  const add = (type: StepType | ''): void => {
    if (type)
      setEditing({
        draft: { type, texts: type === 'renameNamespace' ? { from: view?.namespace ?? '' } : {}, selector: '' },
      });
  };
  const exportPipeline = async (): Promise<void> =>
    download({ blob: new Blob([await engine.writePipeline(steps)]), fileName: 'mutators.yaml' });
  const isInPlace = editing?.step !== undefined && steps.includes(editing.step);
  const form = editing && (
    <StepForm initial={editing.draft} submitLabel={isInPlace ? 'Save' : 'Add'} onSubmit={submit} onCancel={close} />
  );
  return (
    <div className="mutators column loose">
      <div className="column">
        <div className="row mutator-actions">
          <FilePicker
            label="Import steps"
            look="small"
            icon={FileUp}
            picks="file"
            onPick={([file]) => file && importPipeline(file.name, file).catch(reportFailure)}
          />
          <Button
            look="small"
            icon={FileDown}
            disabled={steps.length === 0}
            onClick={() => exportPipeline().catch(reportFailure)}
          >
            Export steps
          </Button>
        </div>
        <p className="muted">
          Steps change the target's copy of each object, from the top down. They never change the groups.
        </p>
        {steps.length > 0 && (
          <ol className="column" aria-label="Steps">
            {[...steps.entries()].map(([index, step]) =>
              step === editing?.step ? (
                <li key={`form ${index}`}>{form}</li>
              ) : (
                <StepRow
                  key={index}
                  step={step}
                  index={index}
                  isLast={index === steps.length - 1}
                  mutation={view?.mutation}
                  onEdit={() => engine.draftOf(step).then((draft) => setEditing({ draft, step }), reportFailure)}
                />
              ),
            )}
          </ol>
        )}
        <div className="column">
          {editing && !isInPlace ? (
            form
          ) : (
            <Select label="Add a step" hideLabel isMenu value="" options={TYPES} onChange={add} />
          )}
        </div>
      </div>
      {view?.mutation && <Result mutation={view.mutation} />}
    </div>
  );
}
