import type { ClusterEvent, Listener } from '../cluster/events';
import { isArrival, type KubeObject, type RestorePlan, type TransferStep } from '../core';
import { tell } from './output';
import type { ProgressBar } from './progress';
import { progressBar } from './progress';

export function tellRetry({ reason, pauseMs }: Extract<ClusterEvent, { type: 'retry' }>): void {
  tell(`Trying again in ${pauseMs / 1000} s: ${reason}`);
}

/** Turns the runner's events into lines on standard error. */
export class RestoreProgress {
  /** The objects that lost a field. */
  readonly lossy = new Set<KubeObject>();
  private readonly warnings = new Set<string>();
  private arrived = 0;
  private bar: ProgressBar | undefined;

  constructor(private readonly restore: RestorePlan) {}

  readonly listener: Listener = (event) => {
    if (event.type === 'retry') tellRetry(event);
    else if (event.type === 'done') this.tellDone(event.step);
    else if (event.type === 'warning') {
      const { object, message, isFieldDropped } = event;
      const key = `${object.groupKind} ${message}`;
      if (isFieldDropped) this.lossy.add(object);
      if (!this.warnings.has(key)) tell(`warning: ${object.id}: ${message}`);
      this.warnings.add(key);
    }
  };

  clear(): void {
    this.bar?.clear();
  }

  private tellDone(step: TransferStep): void {
    const { entries, steps } = this.restore;
    const total = String(entries.length);
    if (isArrival(step)) this.arrived++;
    if (step.action === 'create-namespace') tell(`created namespace ${step.name}`);
    else if (step.action === 'create' || step.action === 'reuse')
      tell(`${String(this.arrived).padStart(total.length)}/${total} ${step.action}d ${step.id}`);
    else if (step.action === 'finish') {
      this.bar ??= progressBar('finishing', steps.filter(({ action }) => action === 'finish').length);
      this.bar.advance();
    } else if (step.action === 'unpause') {
      this.clear();
      tell(`unpaused ${step.id}`);
    }
  }
}
