// One run: the checks, the confirmation, the rounds, and the handling of a failure.

import { isPaused } from '../core/clusterctl/pausing';
import { backupFiles } from '../core/export/backup';
import { nothingToMoveIn } from '../core/findings/nothingToMove';
import { CLUSTER } from '../core/kube/kinds';
import { isCluster, type KubeObject } from '../core/kube/object';
import { hasPauseOfOtherBackup } from '../core/transfer/backupFindings';
import { clustersIn, describeEnd } from '../core/transfer/describe';
import { savedOf } from '../core/transfer/items';
import { mismatchesIn } from '../core/transfer/mismatches';
import type { Intent, TransferKind } from '../core/transfer/request';
import type { Round } from '../core/transfer/round';
import { hasError, judged } from '../core/transfer/severity';
import { plainText } from '../core/util/prose';
import { forBackup } from './backupPlanner';
import { ApiError } from './client';
import { LockError, MutatorError, PreflightError } from './errors';
import type { Listener } from './events';
import type { Readers } from './guard';
import { Lease } from './lease';
import { failure, NOTHING_WRITTEN, type Outcome, success, UNCONFIRMED } from './outcome';
import { preflight } from './preflight';
import type { ClusterReader } from './reader';
import type { Origin } from './reading';
import { from } from './reading';
import type { Task } from './rounds';
import { Rounds } from './rounds';
import { awaitTakeover, ROLLOUT_CODES, roundAtRest } from './waiting';

/** A cluster, a folder, or neither for a dry run of the source alone. `name` appears in the final message. */
export interface Destination {
  name: string;
  reader?: ClusterReader;
  write?(files: ReadonlyMap<string, string>): void;
}

export interface Host {
  listener: Listener;
  /** Called after the checks and before the first write. */
  confirm(): Promise<boolean>;
  /** Ends the run once the requests under way are answered. */
  stop: AbortSignal;
}

const NEVER = new AbortController().signal;
const RESULTS = { move: 'moved', restore: 'restored', backup: 'backed-up' } as const;

export class Transfer {
  private readonly readers: Readers;
  private readonly rounds: Rounds;
  /** Only a move takes a Lease. A backup or a restore never deletes an only copy, so it needs no such permission. */
  private readonly lease: Lease | undefined;

  constructor(
    private readonly kind: TransferKind,
    origin: Origin,
    private readonly destination: Destination,
    private readonly task: Task,
    private readonly host: Host,
  ) {
    this.readers = { source: 'reader' in origin ? origin.reader : undefined, target: destination.reader };
    const { source, target } = this.readers;
    const planned = kind === 'backup' && 'reader' in origin ? forBackup(origin) : origin;
    this.rounds = new Rounds(kind, planned, this.readers, task, host.listener);
    this.lease = source && target && new Lease(source.client, task.namespace, this.rounds.run, host.listener);
  }

  async run(): Promise<Outcome> {
    try {
      const first = await this.check().catch((error: unknown) => this.refused(error));
      return 'result' in first ? first : await this.write(first).catch((error: unknown) => this.stopped(error));
    } finally {
      await this.lease?.release();
      for (const reader of Object.values(this.readers)) {
        if (reader) [reader.bystanders, reader.client.beforeWrite] = [undefined, undefined];
      }
    }
  }

  /** Everything before the first write. Returns an outcome if the run ends here. */
  private async check(): Promise<Round | Outcome> {
    const { kind, readers, lease, rounds } = this;
    const { intent, dryRun, waitMs, onlyUnfinished } = this.task;
    const { listener } = this.host;
    if (lease) await from('source', lease.waitUntilFree());
    const next = async (): Promise<Round> => rounds.withEarlierWaves(await rounds.next(intent));
    const awaited = intent === 'start' && waitMs && readers.source;
    const found = await (awaited ? roundAtRest(next, awaited.client, { ...this.host, waitMs }) : next());
    // A backup goes ahead even if `--wait` timed out.
    const round = kind === 'backup' ? { ...found, findings: judged(found.findings, found.request) } : found;
    const { analysis } = rounds.latest;
    const nothingToDo = success('nothing-to-do', `No ${kind} is unfinished here. ${NOTHING_WRITTEN}`);
    const isMixUp = mismatchesIn(round).length > 0;
    const doubt = isMixUp || hasError(round.findings) ? undefined : this.doubtAboutResume(round);
    if (doubt) return failure('refused', `${doubt} ${NOTHING_WRITTEN}`);
    if (onlyUnfinished && !isMixUp && !this.isUnfinished(round))
      return { ...nothingToDo, handed: { clusters: [], paused: [], namespace: rounds.landingIn(round) } };
    if (hasError(round.findings)) throw new PreflightError(round.findings);
    // As in clusterctl, even an empty namespace of a management cluster can be backed up.
    const isDue = kind === 'backup' && intent === 'start' && round.origin.crdOf(CLUSTER) !== undefined;
    const nothingToMove =
      intent === 'start' && kind !== 'restore' && !isDue ? nothingToMoveIn(analysis.review.context) : undefined;
    const isEmpty = round.phase === 'done' && !isDue;
    if (intent === 'start' && kind !== 'restore' && (nothingToMove || isEmpty))
      return failure('refused', `${nothingToMove?.why ?? 'Nothing would leave the source.'} ${NOTHING_WRITTEN}`);
    if (isEmpty) return nothingToDo;
    const asked = intent === 'rollback' || !readers.target ? [] : await preflight(round, readers, listener);
    if (hasError(asked)) throw new PreflightError([...asked, ...round.findings]);
    listener({ type: 'findings', findings: [...round.findings, ...asked] });
    for (const { text } of intent === 'rollback' || kind === 'restore' ? [] : analysis.review.assumptions)
      listener({ type: 'assumption', text: plainText(text) });
    listener({ type: 'plan', analysis, round });
    const checked = readers.target ? 'The checks passed.' : 'The source was checked, and no target.';
    if (dryRun) return success('dry-run', `${checked} This was a dry run, so nothing was written.`);
    if (!(await this.host.confirm())) return UNCONFIRMED;
    if (lease) {
      await lease.acquire();
      for (const reader of Object.values(readers)) reader.client.beforeWrite = lease.assertHeld;
      rounds.assertLocked = () => lease.renew();
    }
    return round;
  }

  /** An unmarked pause may be clusterctl's unfinished move, unless a run of waves was told to ignore it. */
  private isUnfinished({ interruption }: Round): boolean {
    const { onlyUnfinished, ignore } = this.task;
    const isExplained = onlyUnfinished === 'marked' && (ignore.includes('paused') || ignore.includes('recreated'));
    return interruption !== undefined && (interruption.mark !== undefined || !isExplained);
  }

  /** Why a resume is refused: without a mark that names the chosen Clusters, it could move others too. */
  private doubtAboutResume(round: Round): string | undefined {
    const { intent, clusters, onlyUnfinished } = this.task;
    if (this.kind !== 'move' || round.interruption?.mark) return undefined;
    if (onlyUnfinished === 'marked')
      return this.isUnfinished(round)
        ? 'Clusters are paused, but not by a wave. If clusterctl has left a move half done, run this without --batch-size and --selector. If they are paused on purpose, add --ignore paused.'
        : undefined;
    if (intent !== 'resume' || clusters || round.interruption || clustersIn(round).length === 0) return undefined;
    const landing = this.rounds.landingIn(round);
    return round.target.ofKind(CLUSTER).some(({ namespace }) => namespace === landing)
      ? 'No move is unfinished here, and both sides have Clusters. To go on with waves, give the flags of that run. To move all the rest at once, leave out --resume.'
      : undefined;
  }

  private async write(first: Round): Promise<Outcome> {
    const { kind, rounds, destination, task } = this;
    let last = await rounds.withEarlierWaves(await rounds.finish(first, this.host.stop));
    const isBackup = kind === 'backup' && task.intent !== 'rollback';
    const done = isBackup ? last : first;
    if (isBackup) {
      // Unpause before writing, so that a slow or full disk keeps no Cluster paused.
      try {
        last = await rounds.finish(await rounds.next('rollback'), NEVER);
        last = { ...last, findings: judged(last.findings, last.request) };
      } finally {
        destination.write?.(backupFiles(done.items.map(savedOf)));
      }
    }
    const isBack = last.request.intent === 'rollback';
    const names = new Set(clustersIn(first).map(({ name }) => name));
    const held = isBack
      ? last.items.map(({ source }) => source)
      : [...last.memory.arrived.keys()].flatMap((id) => last.target.withId(id) ?? []);
    const paused = held.filter((one) => isCluster(one) && names.has(one.name) && isPaused(one));
    this.host.listener({ type: 'findings', findings: last.findings });
    const outcome = success(
      isBack && !isBackup ? 'rolled-back' : RESULTS[kind],
      describeEnd(done, destination.name, paused),
    );
    const isSuccess = !hasError(last.findings);
    if (isBack || task.keepPaused) return { ...outcome, isSuccess, next: isBack ? [] : ['resume'] };
    const running = held.filter((one) => isCluster(one) && names.has(one.name) && !isPaused(one));
    const handed = {
      clusters: running.map(({ name }) => name),
      paused: paused.map(({ name }) => name),
      namespace: [...running, ...paused][0]?.namespace ?? '',
    };
    return isSuccess ? this.seeTakenOver(first, running, { ...outcome, handed }) : { ...outcome, isSuccess, handed };
  }

  /** Waits for the target's controllers. The move is complete, so a failure here rolls nothing back. */
  private async seeTakenOver(first: Round, running: readonly KubeObject[], outcome: Outcome): Promise<Outcome> {
    const { task, readers, host, destination } = this;
    const { waitMs } = task;
    if (!waitMs || !readers.target || running.length === 0) return outcome;
    const expected = {
      clusters: running,
      before: new Map(first.items.map(({ sent, source }) => [sent.id, source])),
    };
    const told = (more: string): Outcome => ({ ...outcome, message: `${outcome.message} ${more}` });
    try {
      const left = await awaitTakeover(expected, readers.target, { ...host, waitMs }, () =>
        this.rounds.returned(first),
      );
      const findings = judged(left, first.request);
      host.listener({ type: 'findings', findings });
      if (left.length === 0) return told(`The controllers of ${destination.name} have taken over.`);
      const unwell = told(
        left.some(({ code }) => code === 'recreated')
          ? 'But the source has not stayed empty.'
          : `But the controllers of ${destination.name} have not taken over.`,
      );
      if (!hasError(findings)) return unwell;
      return { ...unwell, result: left.some(({ code }) => code === 'unwell') ? 'unwell' : 'stopped', isSuccess: false };
    } catch (error) {
      if (error !== host.stop.reason) this.report(error);
      return {
        ...told('It was not seen whether the target takes over.'),
        result: 'stopped',
        isSuccess: false,
        next: ['resume'],
      };
    }
  }

  private async refused(error: unknown): Promise<Outcome> {
    if (error !== this.host.stop.reason) this.report(error);
    const { round } = error instanceof PreflightError ? this.rounds.latest : {};
    // Lift a killed backup's pause, or it would last as long as later backups are refused.
    if (this.kind === 'backup' && !this.task.dryRun && round && hasPauseOfOtherBackup(round))
      await this.rollBack(NEVER);
    const isNews =
      round?.interruption &&
      mismatchesIn(round).length === 0 &&
      (this.task.intent === 'start' || round.findings.some(({ severity }) => severity === 'error'));
    const errors = round?.findings.filter(({ severity }) => severity === 'error') ?? [];
    const mayPass =
      this.readers.source && errors.length > 0 && errors.every(({ code }) => ROLLOUT_CODES.includes(code));
    const hint =
      mayPass && this.task.intent === 'start' && !this.task.waitMs
        ? ' With --wait 10m, it waits for this to pass.'
        : '';
    return failure('refused', NOTHING_WRITTEN + hint, isNews && this.task.intent !== 'resume' ? this.waysOut() : []);
  }

  private async stopped(error: unknown): Promise<Outcome> {
    const { kind, rounds, task } = this;
    const { stop } = this.host;
    const isOurs =
      error === stop.reason ||
      [ApiError, LockError, MutatorError, PreflightError].some((type) => error instanceof type);
    if (isOurs && error !== stop.reason) this.report(error);
    // A refusal would recur, so a move rolls back. A network fault may pass, and a restore has no source to unpause.
    const isRefusal = error instanceof ApiError ? error.status !== undefined : !(error instanceof LockError) && isOurs;
    const mayGoBack = kind === 'move' && !stop.aborted && (rounds.canGoBack || !rounds.isHandingOver);
    const undoes = kind === 'backup' ? !(error instanceof LockError) : mayGoBack && isRefusal;
    const isUndone = undoes && task.intent !== 'rollback' && (await this.rollBack(kind === 'backup' ? NEVER : stop));
    if (!isOurs) throw error;
    if (isUndone)
      return failure(
        'rolled-back',
        `The ${kind} was rolled back, and the source runs as before. Remove the cause, and run it again.`,
      );
    const { round } = rounds.latest;
    const state =
      round.phase === 'done' && round.request.intent !== 'rollback' && kind !== 'backup'
        ? 'Everything was written, but the clusters are not as planned.'
        : kind === 'restore'
          ? 'A Cluster that is not finished stays paused.'
          : rounds.canGoBack
            ? 'This run has deleted nothing from the source, and its Clusters may be paused.'
            : rounds.isHandingOver
              ? 'A Cluster may be running in the target already. Unpause nothing in the source.'
              : 'Deleting from the source has begun. Leave it paused.';
    return failure('stopped', `${stop.aborted ? 'Interrupted.' : 'Stopped.'} ${state}`, this.waysOut());
  }

  private async rollBack(stop: AbortSignal): Promise<boolean> {
    const { rounds } = this;
    try {
      const first = await rounds.next('rollback');
      if (first.isCommitted) return false;
      const { findings } = await rounds.finish(first, stop);
      this.host.listener({ type: 'findings', findings });
      return !hasError(findings);
    } catch (error) {
      if (error !== stop.reason) this.report(error);
      return false;
    }
  }

  private waysOut(): Intent[] {
    const { rounds, kind } = this;
    const { phase, interruption } = rounds.latest.round;
    if (kind === 'backup') return ['rollback'];
    if (phase === 'done' && !interruption) return [];
    return rounds.canGoBack ? ['resume', 'rollback'] : ['resume'];
  }

  /** Reports an expected error, and rethrows any other, which is a bug. */
  private report(error: unknown): void {
    const { listener } = this.host;
    if (error instanceof PreflightError) listener({ type: 'findings', findings: error.findings });
    else if (error instanceof MutatorError) listener({ type: 'mutator-failed', mutation: error.mutation });
    else if (error instanceof ApiError || error instanceof LockError)
      listener({ type: 'error', message: error.message.replace(/^./, (letter) => letter.toUpperCase()) });
    else throw error;
  }
}
