import { constants } from 'node:os';
import { type ApiClient, ApiError } from '../../cluster/client';
import type { Listener } from '../../cluster/events';
import type { Endpoint } from '../../cluster/kubeconfig';
import { Lease, LockError } from '../../cluster/lease';
import type { Assessment } from '../../cluster/mover';
import { callsForRollback, Mover, Obstructed } from '../../cluster/mover';
import {
  canGoBack,
  clustersIn,
  describeRound,
  type Finding,
  type Intent,
  idleOf,
  type LivePlanner,
  planTable,
  type References,
} from '../../core';
import { counted, plainText } from '../../core/util/prose';
import { assertClustersExist } from '../comparing';
import { isConfirmed } from '../confirm';
import { clientFor, readerFor } from '../connecting';
import { EXIT_FINDINGS } from '../exit';
import { onInterrupt } from '../signals';
import { tellFailure } from './failure';
import type { MoveFlags } from './flags';
import { commandWith, DEFAULT_CONCURRENCY } from './flags';
import type { Reporter } from './reporter';

export interface LiveMove {
  flags: MoveFlags;
  program: string;
  namespace: string;
  source: Endpoint;
  target: Endpoint;
  planner: LivePlanner;
  references: readonly References[] | undefined;
  reporter: Reporter;
}

const NOTHING_WRITTEN = 'Nothing was written.';
const hasError = (findings: readonly Finding[]): boolean => findings.some(({ severity }) => severity === 'error');

/** One move at the terminal: the checks, the question, the run, and what to do if it stops. */
export class MoveRun {
  private readonly intent: Intent;
  private readonly mover: Mover;
  private readonly lease: Lease;
  private readonly clients: ApiClient[];
  /** Whether the latest round still had a way back. */
  private canGoBack = true;

  constructor(private readonly move: LiveMove) {
    const { flags, namespace, source, target, planner, references, reporter } = move;
    const listener: Listener = (event) => {
      if (event.type === 'round')
        this.canGoBack = event.round.phase !== 'delete' && canGoBack(event.round.interruption?.stage ?? 'paused');
      reporter.listener(event);
    };
    const readers = {
      source: readerFor(source, references, listener),
      target: readerFor(target, references, listener),
    };
    const task = {
      namespace,
      clusters: flags.cluster,
      toNamespace: flags.toNamespace,
      ignore: flags.ignore ?? [],
      concurrency: flags.concurrency ?? DEFAULT_CONCURRENCY,
    };
    this.intent = flags.rollback ? 'rollback' : flags.resume ? 'resume' : 'start';
    this.mover = new Mover(readers, planner, task, listener);
    this.lease = new Lease(clientFor(source, listener), namespace, listener);
    this.clients = [readers.source.client, readers.target.client];
  }

  async run(): Promise<number> {
    const { reporter } = this.move;
    let first: Assessment | number;
    try {
      first = await this.prepare();
    } catch (error) {
      await this.lease.release();
      tellFailure(error, reporter);
      reporter.end('refused', NOTHING_WRITTEN, error instanceof Obstructed ? this.waysOutOf(error.assessment) : {});
      return EXIT_FINDINGS;
    }
    const stop = new AbortController();
    const stopListening = onInterrupt((signal) => {
      reporter.say(
        'Stopping once the requests under way are answered. A second Ctrl-C stops at once, and is safe too.',
      );
      stop.abort(signal);
    });
    try {
      return typeof first === 'number' ? first : await this.write(first, stop.signal);
    } finally {
      await this.lease.release();
      stopListening();
    }
  }

  /** Everything before the first write to an object. Gives the exit code if that is all there is to do. */
  private async prepare(): Promise<Assessment | number> {
    const { flags, source, target, namespace, reporter } = this.move;
    reporter.say(`Source:      ${source.context} at ${source.server}, namespace ${namespace}`);
    reporter.say(`Target:      ${target.context} at ${target.server}`);
    await this.lease.waitUntilFree().catch((error: unknown) => {
      throw error instanceof ApiError ? new ApiError(`the source could not be read: ${error.message}`) : error;
    });
    const assessment = await this.mover.assess(this.intent);
    const { analysis, round } = assessment;
    if (hasError(round.findings)) throw new Obstructed(assessment);
    if (this.intent === 'start') assertClustersExist(analysis);
    if (round.phase === 'done') return this.nothingToDo(assessment);
    const asked = this.intent === 'rollback' ? [] : await this.mover.preflight(assessment);
    if (hasError(asked))
      throw new Obstructed({
        analysis,
        round: { ...round, interruption: undefined, findings: [...asked, ...round.findings] },
      });
    reporter.findings([...round.findings, ...asked]);
    for (const { text } of this.intent === 'rollback' ? [] : analysis.review.assumptions)
      reporter.say(`assumed: ${plainText(text)}`, { type: 'assumption', text: plainText(text) });
    if (this.intent === 'resume' && !round.interruption)
      reporter.say('warning: No move is unfinished here, so this starts from the beginning.');
    for (const line of describeRound(round)) reporter.say(line);
    reporter.emit({
      type: 'plan',
      objects: round.cargo.map(({ source: { id }, state, isKept, lane }) => ({
        id,
        group: lane + 1,
        state,
        keptInSource: isKept,
      })),
    });
    if (flags.dryRun) {
      if (flags.output !== 'json' && this.intent !== 'rollback')
        process.stdout.write(planTable(analysis, 'These go in this order.'));
      reporter.end('dry-run', 'The checks passed. This was a dry run, so nothing was written.');
      return 0;
    }
    const question =
      this.intent === 'rollback' ? 'Roll this move back?' : `Move from ${source.context} to ${target.context}?`;
    if (!flags.yes && !(await isConfirmed(question))) {
      reporter.end('refused', 'Not confirmed, so nothing was written. --yes skips this question.');
      return EXIT_FINDINGS;
    }
    return this.lock(assessment);
  }

  /** The checks and the question take time, so both clusters are read again once no other run can write. */
  private async lock(confirmed: Assessment): Promise<Assessment> {
    await this.lease.acquire();
    for (const client of this.clients) client.beforeWrite = this.lease.assertHeld;
    const current = await this.mover.assess(this.intent);
    const names = ({ round }: Assessment): string =>
      clustersIn(round)
        .map(({ name }) => name)
        .sort()
        .join();
    if (hasError(current.round.findings)) throw new Obstructed(current);
    if (names(current) !== names(confirmed))
      throw new LockError('the Clusters of the namespace have changed since they were checked. Run this again');
    return current;
  }

  private nothingToDo({ analysis }: Assessment): number {
    const isStart = this.intent === 'start';
    const why = idleOf(analysis.review.context)?.why ?? 'Nothing would leave the source.';
    this.move.reporter.end(
      isStart ? 'refused' : 'nothing-to-do',
      `${isStart ? why : 'No move is unfinished here.'} ${NOTHING_WRITTEN}`,
    );
    return isStart ? EXIT_FINDINGS : 0;
  }

  private async write(first: Assessment, stop: AbortSignal): Promise<number> {
    const { reporter, target } = this.move;
    try {
      await this.mover.run(first, this.intent, stop);
    } catch (error) {
      if (!stop.aborted || error !== stop.reason) tellFailure(error, reporter);
      const undoes = !stop.aborted && this.intent !== 'rollback' && this.canGoBack && callsForRollback(error);
      if (undoes && (await this.rollBack(stop))) return EXIT_FINDINGS;
      const state = this.canGoBack
        ? 'The source is whole, and its Clusters may be paused.'
        : 'Deleting from the source has begun. Leave it paused.';
      reporter.end('stopped', `${stop.aborted ? 'Interrupted.' : 'Stopped.'} ${state}`, this.ways(this.canGoBack));
      return stop.aborted ? 128 + constants.signals[stop.reason as NodeJS.Signals] : EXIT_FINDINGS;
    }
    const clusters = counted(clustersIn(first.round).length, 'Cluster');
    if (this.intent === 'rollback') reporter.end('rolled-back', `Rolled back. The source runs ${clusters} again.`);
    else
      reporter.end(
        'moved',
        `Moved ${clusters} to ${target.context}${first.round.interruption ? '' : `, with ${counted(first.round.cargo.length, 'object')}`}.`,
      );
    return 0;
  }

  private async rollBack(stop: AbortSignal): Promise<boolean> {
    const { reporter } = this.move;
    try {
      await this.mover.run(await this.mover.assess('rollback'), 'rollback', stop);
    } catch (error) {
      if (error !== stop.reason) tellFailure(error, reporter);
      return false;
    }
    reporter.end(
      'rolled-back',
      'The move was rolled back, and the source runs as before. Remove the cause, and run it again.',
    );
    return true;
  }

  private waysOutOf({ round: { interruption } }: Assessment): Record<string, string> {
    const isNews =
      interruption !== undefined &&
      (this.intent === 'start' || (this.intent === 'rollback' && !canGoBack(interruption.stage)));
    return isNews ? this.ways(canGoBack(interruption.stage)) : {};
  }

  private ways(mayGoBack: boolean): Record<string, string> {
    const { program } = this.move;
    return {
      'To go on, run': commandWith(program, '--resume'),
      ...(mayGoBack && { 'To go back, run': commandWith(program, '--rollback') }),
    };
  }
}
