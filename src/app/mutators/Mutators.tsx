import { FileDown, FileUp } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { engine, reportFailure } from '../store/engine';
import {
  type Draft,
  editSteps,
  importPipeline,
  type MutatorStep,
  pipelineFile,
  STEP_FORMS,
  STEP_TYPES,
  type StepType,
  useSteps,
} from '../store/mutators';
import { notify, useSession } from '../store/session';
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

/** Several can be open, so that opening one never throws away what was typed in another. */
interface OpenForm {
  id: number;
  draft: Draft;
  /** The step that is being edited. It is not an index, since the list can change meanwhile. */
  step?: MutatorStep;
}

let lastFormId = 0;

export function Mutators(): ReactElement {
  const steps = useSteps();
  const view = useSession((session) => session.view);
  const [forms, setForms] = useState<readonly OpenForm[]>([]);
  const open = (form: Omit<OpenForm, 'id'>): void => {
    const id = ++lastFormId;
    setForms((all) => (form.step && all.some(({ step }) => step === form.step) ? all : [...all, { ...form, id }]));
  };
  const close = (id: number): void => setForms((all) => all.filter((one) => one.id !== id));
  const submit = ({ id, step: old }: OpenForm, step: MutatorStep): void => {
    editSteps((all) =>
      old && all.includes(old)
        ? all.map((one) => (one === old ? { ...step, enabled: old.enabled } : one))
        : [...all, step],
    );
    close(id);
  };
  const add = (type: StepType | ''): void => {
    if (type)
      open({ draft: { type, texts: type === 'renameNamespace' ? { from: view?.namespace ?? '' } : {}, selector: '' } });
  };
  const isInPlace = ({ step }: OpenForm): boolean => step !== undefined && steps.includes(step);
  const shown = (form: OpenForm): ReactElement => (
    <StepForm
      key={form.id}
      draft={form.draft}
      submitLabel={isInPlace(form) ? 'Save' : 'Add'}
      onChange={(draft) => setForms((all) => all.map((one) => (one.id === form.id ? { ...one, draft } : one)))}
      onSubmit={(step) => submit(form, step)}
      onCancel={() => close(form.id)}
    />
  );
  const added = forms.filter((form) => !isInPlace(form));
  return (
    <div className="mutators column loose">
      <div className="column">
        <div className="row mutator-actions">
          <FilePicker
            label="Import steps"
            look="small"
            icon={FileUp}
            picks="file"
            onPick={([file]) => file && importPipeline(file.name, file).then(notify, reportFailure)}
          />
          <Button
            look="small"
            icon={FileDown}
            disabled={steps.length === 0}
            onClick={() => pipelineFile().then(download, reportFailure)}
          >
            Export steps
          </Button>
        </div>
        <p className="muted">
          Steps change the target's copy of each object, from the top down. They never change the groups.
        </p>
        {steps.length > 0 && (
          <ol className="column" aria-label="Steps">
            {[...steps.entries()].map(([index, step]) => {
              const form = forms.find((one) => one.step === step);
              return form ? (
                <li key={`form ${form.id}`}>{shown(form)}</li>
              ) : (
                <StepRow
                  key={index}
                  step={step}
                  index={index}
                  isLast={index === steps.length - 1}
                  mutation={view?.mutation}
                  onEdit={() => engine.draftOf(step).then((draft) => open({ draft, step }), reportFailure)}
                />
              );
            })}
          </ol>
        )}
        <div className="column">
          {added.length > 0 ? (
            added.map(shown)
          ) : (
            <Select label="Add a step" hideLabel isMenu value="" options={TYPES} onChange={add} />
          )}
        </div>
      </div>
      {view?.deletes && (
        <p className="callout">Mutators change what is created. Switch to Create to see their result.</p>
      )}
      {view?.mutation && <Result mutation={view.mutation} clusters={view.move.clusters} />}
    </div>
  );
}
