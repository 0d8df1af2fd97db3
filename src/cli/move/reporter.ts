import { type Listener, type Outcome, REFUSED } from '../../cluster';
import {
  type Analysis,
  describeRun,
  describeStep,
  type Finding,
  type Phase,
  type Round,
  reportFindings,
  type Step,
  type Unrestorable,
} from '../../core';
import { counted, plainText, printable, printableData, say } from '../../core/util/prose';
import { tellTrouble } from '../mutators';
import { tell } from '../output';
import { barOf, drawLine } from '../progress';
import type { TransferFlags } from './flags';

const HEADINGS: Record<Phase, string> = {
  pause: 'Pausing the source',
  wait: 'Waiting for controllers to make objects ready for the move',
  create: 'Creating in the target',
  delete: 'The target has everything. Deleting from the source',
  unpause: 'Finishing the copies, and unpausing the target',
  rollback: 'Rolling back',
  done: '',
};

/** Warnings about finalizer names and deprecated versions, which clusterctl hides too, and about a paused class. */
const EXPECTED_WARNING = /^metadata\.finalizers|is deprecated; use |ClusterClass hasn't been successfully reconciled/;

function headingOf({ phase, request }: Round): string {
  if (phase === 'rollback' && request.kind === 'backup') return 'Unpausing the source';
  return phase === 'unpause' && request.keepPaused ? 'Finishing the copies' : HEADINGS[phase];
}

function timeLeft(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  return seconds < 100 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}

/** Shows a run: a bar on a terminal, a line for each step in a pipe, and with `-o json` an event on each line of standard output. */
export class Reporter {
  /** What has been printed, since each round repeats most findings. */
  private readonly said = new Set<string>();
  private progress = { done: 0, total: 0, began: 0, groups: 0 };
  private tried = 0;
  private awaited = '';
  /** Mutes late events: after a failure in one cluster, reads of the other are still being answered. */
  private hasEnded = false;

  constructor(readonly flags: Pick<TransferFlags, 'output' | 'hideApiWarnings' | 'dryRun' | 'yes' | 'wait'>) {}

  readonly listener: Listener = (event) => {
    if (this.hasEnded) return;
    switch (event.type) {
      case 'listed':
        return drawLine(`Reading ${event.groupKind}`);
      case 'tried':
        return drawLine(`Asking about ${counted(++this.tried, 'write')}`);
      case 'waiting':
        return this.say(
          `The namespace is locked by ${event.holder}. Waiting ${event.seconds} s to see whether that run is alive.`,
          event,
        );
      case 'retry':
        return this.say(`Trying again in ${event.pauseMs / 1000} s: ${event.reason}`, event);
      case 'findings':
        return this.findings(event.findings);
      case 'assumption':
        return this.isNew(event.text) ? this.say(`assumed: ${event.text}`, event) : undefined;
      case 'plan':
        return this.plan(event.analysis, event.round);
      case 'waves':
        return this.waves(event.waves);
      case 'wave':
        return this.say(`Wave ${event.number} of ${event.of}: ${event.clusters.join(', ')}`, event);
      case 'awaiting':
        return this.awaiting(event.side, event.findings);
      case 'round':
        return this.begin(event.round);
      case 'step':
        return this.advance(event.step);
      case 'error':
        return this.say(`error: ${event.message}.`, event);
      case 'mutator-failed':
        drawLine('');
        tellTrouble(event.mutation);
        return this.emit({ type: 'error', message: event.mutation.failure?.message ?? 'The mutators break the plan.' });
      case 'warning': {
        const { object, message, isServers } = event;
        const hidden = isServers ? this.flags.hideApiWarnings : 'none';
        const isHidden =
          hidden === 'all' ||
          (hidden === 'default' && (EXPECTED_WARNING.test(message) || !this.isNew(object.groupKind + message)));
        if (!isHidden) this.say(`warning: ${object.id}: ${message}`, { type: 'warning', id: object.id, message });
      }
    }
  };

  /** Prints a line, and with `-o json` the event too. */
  say(line: string, event?: object): void {
    drawLine('');
    tell(line);
    if (event) this.emit(event);
  }

  refuse({ lines, findings }: Unrestorable): void {
    for (const line of lines) tell(line);
    for (const finding of findings) this.emit({ type: 'finding', ...finding });
    this.end(REFUSED);
  }

  /** `next` are commands, each with what it is for. */
  end({ result, message, isSuccess }: Outcome, next: readonly (readonly [string, string])[] = []): void {
    this.hasEnded = true;
    drawLine('');
    if (this.flags.output === 'json' || !isSuccess) tell(message);
    else process.stdout.write(`${printable(message)}\n`);
    for (const [purpose, command] of next) for (const line of [purpose, `  ${command}`]) tell(line);
    this.emit({ type: 'end', result, message, next: next.map(([, command]) => command) });
  }

  private isNew(key: string): boolean {
    return !this.said.has(key) && Boolean(this.said.add(key));
  }

  private emit(event: object): void {
    if (this.flags.output === 'json') process.stdout.write(`${printableData(JSON.stringify(event))}\n`);
  }

  /** Prints each problem once in a run, with its fix. */
  private findings(findings: readonly Finding[]): void {
    const fresh = findings.filter(
      ({ severity, message, object }) =>
        severity !== 'note' && this.isNew(`${severity} ${object.id} ${plainText(message)}`),
    );
    const { text, data } = reportFindings(fresh);
    for (const finding of data) this.emit({ type: 'finding', ...finding });
    drawLine('');
    process.stderr.write(text);
  }

  private waves(waves: readonly string[][]): void {
    if (!this.isNew(JSON.stringify(waves))) return;
    for (const [at, names] of waves.entries()) this.say(`${`Wave ${at + 1}:`.padEnd(13)}${names.join(', ')}`);
    this.emit({ type: 'waves', waves });
  }

  /** Says what `--wait` is waiting for, whenever the first reason changes. */
  private awaiting(side: string, findings: readonly Finding[]): void {
    const [first] = findings;
    // A source finding's message describes a move that does not wait, so it is reworded.
    const reason = !first ? '' : plainText(side === 'source' ? say`${first.object} is not at rest.` : first.message);
    if (reason === this.awaited) return;
    this.awaited = reason;
    const more = findings.length > 1 ? ` (and ${findings.length - 1} more)` : '';
    const objects = findings.map(({ object }) => object.id);
    this.say(`Waiting for the ${side}: ${reason}${more}`, { type: 'awaiting', cluster: side, objects });
  }

  private plan(analysis: Analysis, round: Round): void {
    const { summary, objects, table } = describeRun(analysis, round);
    for (const line of summary) this.say(line);
    this.emit({ type: 'plan', objects });
    if (this.flags.dryRun && this.flags.output !== 'json' && round.request.intent !== 'rollback')
      process.stdout.write(table());
  }

  private begin(round: Round): void {
    const total = round.batches.flat().length;
    this.progress = { done: 0, total, began: performance.now(), groups: (round.items.at(-1)?.lane ?? 0) + 1 };
    const event = { type: 'phase', phase: round.phase, steps: total };
    this.say(`${headingOf(round)}${total > 0 ? ` (${counted(total, 'step')})` : ''}`, event);
  }

  private advance(step: Step): void {
    const { action, side, object, item } = step;
    const { total, began, groups } = this.progress;
    const done = ++this.progress.done;
    const group = item && item.lane + 1;
    this.emit({ type: 'step', action, cluster: side, id: object.id, group });
    const where = group ? `group ${group} of ${groups}` : '';
    const left = timeLeft(((performance.now() - began) / done) * (total - done));
    if (process.stderr.isTTY) drawLine(`${barOf(done, total)} ${where && `${where}, `}about ${left} left`);
    else
      tell(
        `${String(done).padStart(String(total).length + 2)}/${total} ${describeStep(step)}${where && ` (${where})`}`,
      );
  }
}
