import type { Listener } from '../../cluster/events';
import { type Finding, type MoveStep, type Phase, problemsText, type Round, reportedFinding } from '../../core';
import { counted, printable } from '../../core/util/prose';
import { tell } from '../output';
import { barOf, drawLine } from '../progress';
import type { MoveFlags } from './flags';
import { describeStep } from './stepWords';

const HEADINGS: Record<Phase, string> = {
  pause: 'Pausing the source',
  wait: 'Waiting for controllers to take block-move off',
  create: 'Creating in the target',
  delete: 'The target has everything. Deleting from the source',
  unpause: 'Unpausing the target',
  rollback: 'Rolling back',
  done: '',
};

export type Result = 'moved' | 'backed-up' | 'rolled-back' | 'dry-run' | 'nothing-to-do' | 'refused' | 'stopped';

const groupOf = (step: MoveStep): number | undefined => ('cargo' in step ? step.cargo.lane + 1 : undefined);

function timeLeft(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  return seconds < 100 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}

/** Shows a move: a bar on a terminal, a line for each step in a pipe, and with `-o json` an event on each line of standard output. */
export class Reporter {
  private readonly warnings = new Set<string>();
  private progress = { done: 0, total: 0, began: 0, groups: 0 };
  private read = 0;
  /** After a failure in one cluster, reads of the other are still being answered. */
  private hasEnded = false;

  constructor(private readonly flags: Pick<MoveFlags, 'output' | 'hideApiWarnings'>) {}

  readonly listener: Listener = (event) => {
    if (this.hasEnded) return;
    if (event.type === 'round') this.begin(event.round);
    else if (event.type === 'moved') this.advance(event.step);
    else if (event.type === 'listed') drawLine(`Reading ${event.groupKind}`);
    else if (event.type === 'read') drawLine(`Asking the target about ${counted(++this.read, 'object')}`);
    else if (event.type === 'waiting')
      this.say(
        `The namespace is locked by ${event.holder}. Waiting ${event.seconds} s to see whether that run is alive.`,
        event,
      );
    else if (event.type === 'retry') this.say(`Trying again in ${event.pauseMs / 1000} s: ${event.reason}`, event);
    else if (event.type === 'warning' && this.flags.hideApiWarnings !== 'all')
      this.warn(event.object.id, `${event.object.groupKind} ${event.message}`, event.message);
  };

  /** A line for a person, and perhaps an event for a script. */
  say(line: string, event?: object): void {
    drawLine('');
    tell(line);
    if (event) this.emit(event);
  }

  emit(event: object): void {
    if (this.flags.output === 'json') process.stdout.write(`${JSON.stringify(event)}\n`);
  }

  /** Each problem once in a run, with its fix. */
  findings(findings: readonly Finding[]): void {
    const keyOf = ({ severity, cause }: Finding): string => `${severity} ${cause}`;
    const fresh = findings
      .filter((one) => one.severity === 'error' || (one.severity === 'warning' && !this.warnings.has(keyOf(one))))
      // The run ends with the commands for these, which name the person's own files.
      .map((one) => (one.code === 'half-moved' ? { ...one, fixes: undefined } : one));
    for (const finding of fresh) {
      this.warnings.add(keyOf(finding));
      this.emit({ type: 'finding', ...reportedFinding(finding) });
    }
    drawLine('');
    process.stderr.write(problemsText(fresh));
  }

  end(result: Result, line: string, next: Record<string, string> = {}): void {
    this.hasEnded = true;
    drawLine('');
    if (this.flags.output === 'json' || result === 'refused' || result === 'stopped') tell(line);
    else process.stdout.write(`${printable(line)}\n`);
    for (const [purpose, command] of Object.entries(next)) {
      tell(`${purpose}:`);
      tell(`  ${command}`);
    }
    this.emit({ type: 'end', result, message: line, next: Object.values(next) });
  }

  private warn(id: string, key: string, message: string): void {
    if (!this.warnings.has(key)) this.say(`warning: ${id}: ${message}`, { type: 'warning', id, message });
    this.warnings.add(key);
  }

  private begin({ phase, batches, cargo, findings }: Round): void {
    const total = batches.flat().length;
    this.findings(findings);
    this.progress = { done: 0, total, began: performance.now(), groups: (cargo.at(-1)?.lane ?? 0) + 1 };
    this.say(`${HEADINGS[phase]}${total > 0 ? ` (${counted(total, 'step')})` : ''}`, {
      type: 'phase',
      phase,
      steps: total,
    });
  }

  private advance(step: MoveStep): void {
    const { action, side, id } = step;
    const { total, began, groups } = this.progress;
    const done = ++this.progress.done;
    const group = groupOf(step);
    this.emit({ type: 'step', action, cluster: side, id, group });
    const where = group ? `group ${group} of ${groups}` : '';
    const left = timeLeft(((performance.now() - began) / done) * (total - done));
    if (process.stderr.isTTY) drawLine(`${barOf(done, total)} ${where && `${where}, `}about ${left} left`);
    else
      tell(
        `${String(done).padStart(String(total).length + 2)}/${total} ${describeStep(step)}${where && ` (${where})`}`,
      );
  }
}
