import { ApiError } from '../../cluster/client';
import { LockError } from '../../cluster/lease';
import { MutatorError, Obstructed } from '../../cluster/mover';
import { StepError } from '../../cluster/moveWriter';
import { tellTrouble } from '../mutators';
import { drawLine } from '../progress';
import type { Reporter } from './reporter';
import { describeStep } from './stepWords';

/** Says what went wrong, or throws what is a bug. */
export function tellFailure(error: unknown, reporter: Reporter): void {
  const failed = (message: string): void => reporter.say(`error: ${message}.`, { type: 'error', message });
  drawLine('');
  if (error instanceof Obstructed) reporter.findings(error.assessment.round.findings);
  else if (error instanceof MutatorError) tellTrouble(error.mutation);
  else if (error instanceof StepError) {
    const { step, isRefusal, message } = error;
    failed(`The ${step.side} ${isRefusal ? 'refused' : 'failed'} to ${describeStep(step)}: ${message}`);
  } else if (error instanceof ApiError || error instanceof LockError)
    failed(error.message.replace(/^./, (letter) => letter.toUpperCase()));
  else throw error;
}
