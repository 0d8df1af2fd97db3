import { ArrowDown, ArrowUp, Pencil, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { mistakeIn } from '../../core/order/mistakes';
import { selectorText } from '../../core/order/selector';
import { counted } from '../../core/util/prose';
import type { MutationView } from '../../view/types';
import { editSteps, type MutatorStep, STEP_FORMS, summaryOf } from '../store/mutators';
import { announce } from '../store/session';
import { IconButton } from '../ui/Button';

interface Props {
  step: MutatorStep;
  index: number;
  isLast: boolean;
  mutation: MutationView | undefined;
  onEdit(): void;
}

function outcomeOf({ enabled }: MutatorStep, index: number, mutation: MutationView | undefined): string {
  if (!enabled) return 'Switched off';
  if (!mutation) return '';
  if (mutation.isPending) return 'Running…';
  const count = mutation.changes[index];
  if (index === mutation.undecided) return 'Needs whole objects';
  if (count === undefined) return mutation.failure?.index === index ? 'Failed' : 'Not run';
  return `Changes ${counted(count, 'object')}`;
}

export function StepRow({ step, index, isLast, mutation, onEdit }: Props): ReactElement {
  const { title } = STEP_FORMS[step.type];
  const name = `step ${index + 1}`;
  const failure = mutation && !mutation.isPending && mutation.failure?.index === index ? mutation.failure : undefined;
  const mistake = step.selector && mistakeIn(step.selector);
  const moveBy = (offset: 1 | -1): void => {
    editSteps((steps) => steps.toSpliced(index, 1).toSpliced(index + offset, 0, step));
    announce([[`${title} is now step ${index + offset + 1}.`]]);
    // Rows keep their places and swap their contents, so the focus has to follow the step.
    requestAnimationFrame(() =>
      document
        .querySelector<HTMLElement>(`[aria-label="Move step ${index + offset + 1} ${offset < 0 ? 'up' : 'down'}"]`)
        ?.focus(),
    );
  };
  const remove = (): void => {
    editSteps((steps) => steps.toSpliced(index, 1));
    announce([[`Removed ${name}, ${title}.`]]);
  };
  return (
    <li className={`step column ${step.enabled ? '' : 'off'} ${failure ? 'failed' : ''}`}>
      <label className="row">
        <input
          type="checkbox"
          checked={step.enabled}
          onChange={({ target }) => editSteps((steps) => steps.with(index, { ...step, enabled: target.checked }))}
        />
        <strong>
          {index + 1}. {title}
        </strong>
      </label>
      {summaryOf(step) && (
        <p className="step-summary" title={summaryOf(step)}>
          {summaryOf(step)}
        </p>
      )}
      {step.selector && <p className="muted">Only for {selectorText(step.selector)}</p>}
      {mistake && <p className="muted">That can match nothing. {mistake}</p>}
      <div className="row step-foot">
        <span className={`grow ${failure ? 'error-text' : 'muted'}`}>{outcomeOf(step, index, mutation)}</span>
        <IconButton label={`Move ${name} up`} icon={ArrowUp} quiet disabled={index === 0} onClick={() => moveBy(-1)} />
        <IconButton label={`Move ${name} down`} icon={ArrowDown} quiet disabled={isLast} onClick={() => moveBy(1)} />
        <IconButton label={`Edit ${name}`} icon={Pencil} quiet onClick={onEdit} />
        <IconButton label={`Remove ${name}`} icon={Trash2} quiet onClick={remove} />
      </div>
      {failure && (
        <div className="callout error" role="alert">
          <p>{failure.message.replace(/^step/, 'Step')}</p>
          {failure.detail && <pre>{failure.detail}</pre>}
        </div>
      )}
    </li>
  );
}
