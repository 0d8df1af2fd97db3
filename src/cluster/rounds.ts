// Repeats read, decide and write until nothing is left to do.

import type { Analysis } from '../core/analysis/analysis';
import { moveMarkOn } from '../core/clusterctl/marks';
import { awaitedOf } from '../core/clusterctl/preflight';
import type { Finding } from '../core/findings/finding';
import { CLUSTER } from '../core/kube/kinds';
import { isClusterApiGroup } from '../core/kube/knownKinds';
import { idOf, isCluster, type KubeObject } from '../core/kube/object';
import { recreated } from '../core/target/recreated';
import { bystandersIn } from '../core/transfer/bystanders';
import { clustersChanged, notReady } from '../core/transfer/checks';
import { outcomeOf } from '../core/transfer/losses';
import { remember } from '../core/transfer/memory';
import { mismatchesIn } from '../core/transfer/mismatches';
import type { Intent, TransferKind } from '../core/transfer/request';
import type { Round } from '../core/transfer/round';
import { nextRound } from '../core/transfer/round';
import { hasError, judged } from '../core/transfer/severity';
import { type Memory, runs, situationOf } from '../core/transfer/situation';
import { leftPaused } from '../core/transfer/wayBack';
import { append } from '../core/util/collections';
import { ApiError } from './client';
import { ConflictError, LockError, PreflightError } from './errors';
import type { Listener } from './events';
import type { Readers } from './guard';
import { Guard } from './guard';
import { lastCheck } from './preflight';
import type { Origin, TransferScope } from './reading';
import { read } from './reading';
import { Writer } from './writer';

export interface Task extends TransferScope {
  intent: Intent;
  ignore: readonly string[];
  concurrency: number;
  keepPaused: boolean;
  dryRun: boolean;
  /** How long to wait for the source to be at rest, and again for the target to take over. */
  waitMs?: number;
  /**
   * Do nothing unless a move is unfinished. `marked` also refuses one that clusterctl began, because only marks say
   * which Clusters a wave has.
   */
  onlyUnfinished?: 'any' | 'marked';
  /** The Clusters of earlier waves. */
  landed?: readonly string[];
}

/** An undisturbed move takes five rounds. Each further one means that somebody changed something. */
const MAX_ROUNDS = 60;
const POLL_MS = 1000;
/** Longer than a GitOps tool takes between two objects, webhooks included. */
const APPLY_GAP_MS = 5000;
/** clusterctl waits about as long for each object. */
const MAX_POLLS = 120;

const removes = ({ batches }: Round): boolean => batches.some(([step]) => step?.action === 'remove');

export class Rounds {
  readonly run = crypto.randomUUID().slice(0, 8);
  latest!: { analysis: Analysis; round: Round };
  hasWritten = false;
  /** Called after each reading. Throws if another run has taken over. */
  assertLocked = async (): Promise<void> => {};
  private readonly memory: Memory = { sent: new Map(), arrived: new Map(), cleared: new Map(), setbacks: new Map() };
  /** The uids of the objects that have had this run's mark. */
  private readonly claimed = new Set<string>();
  /** The codes that a backup timed out on. It then goes ahead, as clusterctl's backup does without waiting. */
  private readonly waived: string[] = [];
  private readonly guard: Guard;
  /** The ids that the Clusters of earlier waves had in the source. */
  private readonly departed: ReadonlySet<string>;
  private scope: TransferScope;
  /** The last round removed copies, so the next reading has to include their dependents. */
  private isRemoving = false;
  /** At `over` the last write is made, and the next reading only verifies the result. */
  private progress: 'open' | 'committing' | 'unpausing' | 'over' = 'open';

  constructor(
    private readonly kind: TransferKind,
    private readonly origin: Origin,
    private readonly readers: Readers,
    private readonly task: Task,
    private readonly listener: Listener,
  ) {
    this.departed = new Set(task.landed?.map((name) => idOf(CLUSTER, task.namespace, name)));
    this.guard = new Guard(readers, listener, () => this.assertLocked());
    const { namespace, clusters, toNamespace, mutators, mutatorDigest, wave } = task;
    this.scope = { namespace, clusters, toNamespace, mutators, mutatorDigest, wave };
  }

  /** False as soon as the commit may have been sent. */
  get canGoBack(): boolean {
    return this.progress === 'open' && !this.latest.round.isCommitted;
  }

  /** Whether a Cluster may be running in the target. */
  get isHandingOver(): boolean {
    return this.progress === 'unpausing' || this.progress === 'over' || this.latest.round.copies.some(runs);
  }

  /**
   * A wave skips the other Clusters' parts after its first reading, but reads them all again after a conflict, on an
   * error, and before it removes a copy.
   */
  async next(intent: Intent): Promise<Round> {
    const { source } = this.readers;
    const { wave, namespace, landed } = this.task;
    const mayNarrow = wave !== undefined && intent !== 'rollback' && !this.isRemoving;
    if (source?.bystanders && mayNarrow) {
      const round = await this.readAndDecide(intent, landed);
      if (!hasError(round.findings) && !removes(round)) return round;
    }
    if (source) source.bystanders = undefined;
    const round = await this.readAndDecide(intent, mayNarrow && !this.hasWritten ? landed : []);
    if (source && mayNarrow && !hasError(round.findings) && !removes(round))
      source.bystanders = bystandersIn(round.reading, namespace);
    return round;
  }

  /** Reports moved objects that somebody has recreated in the source. */
  async returned(first: Round): Promise<Finding[]> {
    const gone = first.items.filter(({ source: one, fate }) => fate !== 'kept' && isClusterApiGroup(one.group));
    const kinds = [...new Set([CLUSTER, ...gone.map((item) => item.source.groupKind)])];
    const found = await this.pollForRecreated(kinds, new Set([...this.memory.cleared.keys(), ...this.departed]), first);
    return found.flatMap((one) => (one.severity === 'error' ? { ...one, isFatal: true } : []));
  }

  /** Adds a finding for each Cluster of an earlier wave that somebody has recreated in the source. */
  async withEarlierWaves(round: Round): Promise<Round> {
    if (!round.origin.ofKind(CLUSTER).some(({ id }) => this.departed.has(id))) return round;
    return {
      ...round,
      findings: [...(await this.pollForRecreated([CLUSTER], this.departed, round)), ...round.findings],
    };
  }

  /** An apply is slow and often ends with the Clusters, so this polls until no more of `ids` reappear. */
  private async pollForRecreated(kinds: readonly string[], ids: ReadonlySet<string>, round: Round): Promise<Finding[]> {
    const { source } = this.readers;
    for (let known = 0; ; await source?.client.pause(APPLY_GAP_MS)) {
      const { objects = [] } = (await source?.scan([this.task.namespace], 'whole', kinds)) ?? {};
      const back = objects.filter(({ id }) => ids.has(id));
      const findings = await this.recreatedAmong(back, round);
      if (findings.length <= known) return findings;
      known = findings.length;
    }
  }

  /** The Clusters' namespace in the target, which mutators may choose too. */
  landingIn({ items }: Round): string {
    const { toNamespace, namespace } = this.scope;
    return items.find(({ source }) => isCluster(source))?.sent.namespace ?? toNamespace ?? namespace;
  }

  /** Reports the objects that the target has too, and pauses such Clusters. A marked one is being moved back on purpose. */
  private async recreatedAmong(back: readonly KubeObject[], round: Round): Promise<Finding[]> {
    const sent = new Map(round.items.map((item) => [item.source.id, item.sent]));
    const namespace = this.landingIn(round);
    const twice: KubeObject[] = [];
    for (const one of back) {
      if (!moveMarkOn(one) && (await this.readers.target?.get(sent.get(one.id) ?? { ...one, namespace })))
        twice.push(one);
    }
    await this.guard.holdReturned(twice.filter(isCluster));
    return judged(
      twice.flatMap((one) => recreated(one, one, undefined)),
      round.request,
    );
  }

  private async readAndDecide(intent: Intent, landed: readonly string[] | undefined): Promise<Round> {
    const { kind, memory, run } = this;
    const { keepPaused } = this.task;
    // An automatic rollback does not inherit `--ignore`, which was given for going forward.
    const ignore =
      intent === 'rollback' && this.task.intent !== 'rollback' ? [] : [...this.task.ignore, ...this.waived];
    const expected = [...memory.arrived.values()];
    const { analysis, scope } = await read(
      this.origin,
      this.readers.target,
      this.scope,
      intent,
      expected,
      this.isRemoving,
      landed,
    );
    await this.assertLocked();
    this.scope = scope;
    const mark = { version: 2 as const, ...(kind !== 'move' && { kind }), ...scope, run };
    const situation = situationOf(analysis, { kind, intent, ignore, keepPaused, mark }, memory);
    const marked = [...situation.origin.objects, ...situation.copies].filter(({ uid }) => this.claimed.has(uid));
    if (marked.some((one) => (moveMarkOn(one)?.run ?? run) !== run)) throw new LockError('another run has taken over');
    const { interruption, isCommitted, request } = situation;
    // If the Clusters are gone from both sides, only the marks on their parts still name them.
    if (kind === 'move' && intent !== 'start' && !scope.clusters && interruption?.mark?.clusters) {
      this.scope = { ...scope, clusters: interruption.mark.clusters };
      return this.readAndDecide(intent, landed);
    }
    const isOver = this.progress === 'over' || (this.progress !== 'open' && !interruption);
    if (this.progress === 'committing' && !isOver && !isCommitted) this.progress = 'open';
    const unread = isOver ? mismatchesIn({ ...situation, items: [], interruption: undefined }) : [];
    const findings = (): Round['findings'] => (unread.length > 0 ? unread : judged(outcomeOf(situation), request));
    const round: Round = isOver
      ? { ...situation, phase: 'done', batches: [], awaited: [], findings: findings() }
      : nextRound(situation);
    this.latest = { analysis, round };
    return round;
  }

  /** Returns the last round, whose reading came after the last write. */
  async finish(first: Round, stop: AbortSignal): Promise<Round> {
    const { intent } = first.request;
    // The first reading is stale after the prompt. That is harmless for a pause, which another reading follows.
    let [round, reason] = [first.phase === 'pause' || this.hasWritten ? first : await this.next(intent), ''];
    for (let rounds = 0; rounds < MAX_ROUNDS; rounds++) {
      try {
        // Pauses any recreated Cluster of an earlier wave. It is reported at the end, since finishing this wave is
        // safer.
        await this.withEarlierWaves(round);
        const restless = round.findings.filter(({ code }) => code === 'keeps-changing');
        const isHopeless = this.kind === 'backup' ? restless.length > 0 : hasError(restless);
        await this.guard
          .hold(round)
          .catch((error) => (isHopeless && error instanceof ConflictError) || Promise.reject(error));
        const changed = intent === 'rollback' || this.progress !== 'open' ? [] : clustersChanged(first, round);
        if (hasError(round.findings) || changed.length > 0) throw new PreflightError([...round.findings, ...changed]);
        this.listener({ type: 'findings', findings: round.findings });
        if (round.phase === 'done') return intent === 'rollback' ? { ...round, findings: leftPaused(round) } : round;
        remember(round);
        this.listener({ type: 'round', round });
        await (round.phase === 'wait' ? this.waitFor(round, stop) : this.write(round, stop));
      } catch (error) {
        const conflicts: unknown[] = error instanceof AggregateError ? error.errors : [error];
        if (!conflicts.every((one) => one instanceof ConflictError)) throw error;
        // The change may be in the other Clusters' parts, so the next reading includes them.
        if (this.readers.source) this.readers.source.bystanders = undefined;
        const reasons = new Map(conflicts.map(({ object, message }) => [object.id, message]));
        for (const [id, why] of reasons) append(this.memory.setbacks, id, why);
        reason = `, most recently ${[...reasons][0]?.join(': ')}`;
      }
      stop.throwIfAborted();
      round = await this.next(intent === 'start' && this.hasWritten ? 'resume' : intent);
      stop.throwIfAborted();
    }
    throw new ApiError(`objects keep changing while their Clusters are paused${reason}`, 409);
  }

  private async write(round: Round, stop: AbortSignal): Promise<void> {
    if (round.phase === 'delete' && !round.isCommitted) {
      const findings = await lastCheck(round, this.readers, this.listener);
      if (hasError(findings)) throw new PreflightError(findings);
    }
    if (round.phase === 'delete' || round.phase === 'unpause')
      this.progress = round.phase === 'delete' ? 'committing' : 'unpausing';
    this.isRemoving = removes(round);
    const { sent, setbacks } = this.memory;
    const writer = new Writer(round, this.readers, this.guard, (event) => {
      const { action, item } = event.type === 'step' ? event.step : {};
      if (item && (action === 'create' || action === 'update')) sent.set(item.source.uid, item);
      if (item && action === 'update') append(setbacks, item.source.id, 'it differs each time that it is read');
      if (item && action === 'create') append(setbacks, item.source.id, 'somebody deletes it in the target');
      this.listener(event);
    });
    try {
      await writer.run(this.task.concurrency, stop);
    } finally {
      for (const one of writer.written.values()) if (moveMarkOn(one)?.run === this.run) this.claimed.add(one.uid);
      this.hasWritten ||= writer.written.size > 0;
    }
    if (round.phase === 'unpause') this.progress = 'over';
  }

  private async waitFor(round: Round, stop: AbortSignal): Promise<void> {
    const { source } = this.readers;
    const moving = new Set(round.items.map((item) => item.source.id));
    for (const object of round.awaited) {
      for (let polls = 0; ; polls++) {
        const live = await source?.get(object);
        const code = live && awaitedOf(live, moving, round.reading.review.context.graph);
        if (!code || round.request.ignore.includes(code)) break;
        if (polls === MAX_POLLS) {
          if (this.kind !== 'backup') throw new PreflightError([notReady(object, code)]);
          this.waived.push(code);
          return this.listener({ type: 'findings', findings: judged([notReady(object, code)], round.request) });
        }
        stop.throwIfAborted();
        await source?.client.pause(POLL_MS);
      }
    }
  }
}
