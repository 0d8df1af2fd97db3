// Moves a fleet a few Clusters at a time. Each wave is a complete move, so no state is stored between waves.

import { moveMarkOn } from '../core/clusterctl/marks';
import { isPaused } from '../core/clusterctl/pausing';
import { wavesOf } from '../core/clusterctl/waves';
import { CLUSTER } from '../core/kube/kinds';
import { matchesLabelSelector } from '../core/kube/labelSelector';
import type { KubeObject } from '../core/kube/object';
import type { Side } from '../core/transfer/request';
import { hasError, judged } from '../core/transfer/severity';
import { lazy, sortedBy } from '../core/util/collections';
import type { Json } from '../core/util/json';
import { counted, listed, plainText } from '../core/util/prose';
import { ApiError } from './client';
import { type Destination, type Host, Transfer } from './engine';
import { failure, NOTHING_WRITTEN, type Outcome, REFUSED, success, UNCONFIRMED } from './outcome';
import type { ClusterReader } from './reader';
import { from, type SourceCluster } from './reading';
import type { Task } from './rounds';
import { awaitTakeover, ROLLOUT_CODES } from './waiting';

export interface FleetTask extends Task {
  /** A label selector, in place of the names. */
  selector?: Json;
  batchSize?: number;
}

const namesOf = (clusters: readonly KubeObject[]): string[] => clusters.map(({ name }) => name);

export class Waves {
  /** The Clusters that this run has moved. */
  private readonly moved: string[] = [];
  /** The moved Clusters that stay paused, as they were in the source. */
  private readonly paused: string[] = [];
  /** Their namespace in the target, once a reading has shown it. */
  private landing = '';

  constructor(
    private readonly source: SourceCluster,
    private readonly target: Destination,
    private readonly task: FleetTask,
    private readonly host: Host,
  ) {}

  async run(): Promise<Outcome> {
    try {
      return await (this.task.intent === 'start' ? this.moveTheRest() : this.resumeOrRollBack());
    } catch (error) {
      if (error !== this.host.stop.reason && !(error instanceof ApiError)) throw error;
      if (error instanceof ApiError) this.host.listener({ type: 'error', message: error.message });
      return this.moved.length === 0
        ? REFUSED
        : failure(
            'stopped',
            `Stopped between two waves, with ${counted(this.moved.length, 'Cluster')} moved.${this.stillPaused || ' None is paused.'}`,
            ['resume'],
          );
    }
  }

  private get stillPaused(): string {
    return this.paused.length > 0 ? ` Still paused: ${plainText(listed(this.paused, 10))}.` : '';
  }

  private async move(changes: Partial<Task>): Promise<Outcome> {
    const outcome = await new Transfer('move', this.source, this.target, { ...this.task, ...changes }, this.host).run();
    const { clusters = [], paused = [], namespace } = outcome.handed ?? {};
    this.moved.push(...clusters, ...paused);
    this.paused.push(...paused);
    this.landing = namespace || this.landing;
    return outcome;
  }

  /** Finishes or undoes the unfinished wave, whose marks say which Clusters it has. */
  private async resumeOrRollBack(): Promise<Outcome> {
    const { intent, batchSize, clusters, selector } = this.task;
    const inSource = lazy(() => this.chosen());
    if (intent === 'resume' && batchSize) {
      const later = (await inSource()).filter((one) => !moveMarkOn(one));
      this.host.listener({ type: 'waves', waves: wavesOf(namesOf(later), batchSize) });
    }
    const outcome = await this.move({
      clusters: batchSize ? undefined : clusters,
      onlyUnfinished: batchSize || selector ? 'marked' : 'any',
    });
    if (intent === 'rollback')
      return batchSize ? { ...outcome, message: `${outcome.message} Finished waves stay in the target.` } : outcome;
    if (outcome.result === 'nothing-to-do') {
      const earlier = await this.awaitEarlierWaves(outcome, await inSource());
      return earlier.isSuccess ? this.moveTheRest(earlier) : earlier;
    }
    if (!batchSize || outcome.result === 'dry-run') return outcome;
    return outcome.isSuccess ? this.moveTheRest(outcome) : offeringResume(outcome);
  }

  /** The named Clusters in the order given, or else those that match the selector, sorted by name. */
  private async chosen(
    side: Side = 'source',
    reader: ClusterReader = this.source.reader,
    namespace = this.task.namespace,
  ): Promise<KubeObject[]> {
    const { clusters, selector } = this.task;
    const { objects, unlisted } = await from(side, reader.scan([namespace], 'whole', [CLUSTER]));
    if (unlisted.has(CLUSTER))
      throw new ApiError(`The ${side}'s Clusters could not be listed (${unlisted.get(CLUSTER)})`);
    return clusters
      ? clusters.flatMap((name) => objects.filter((one) => one.name === name))
      : sortedBy(objects, ({ name }) => name).filter(({ labels }) => matchesLabelSelector(selector, labels));
  }

  private async inTarget(): Promise<KubeObject[]> {
    return this.target.reader ? this.chosen('target', this.target.reader, this.landing) : [];
  }

  /** A run that was killed during `--wait` leaves no mark, so every chosen Cluster in the target is waited for. */
  private async awaitEarlierWaves(nothingToDo: Outcome, inSource: readonly KubeObject[]): Promise<Outcome> {
    const { waitMs, ignore, dryRun } = this.task;
    const { reader, name } = this.target;
    const { landing } = this;
    const arrived = await this.inTarget();
    const found = namesOf([...arrived, ...inSource]);
    // Without this, a mistyped name would end in success.
    const unknown = this.task.clusters?.filter((one) => !found.includes(one)) ?? [];
    if (unknown.length > 0 || found.length === 0) {
      const what = unknown.length > 0 ? `called ${plainText(listed(unknown, 10))}` : 'that was chosen';
      return failure(
        'refused',
        `Neither the source nor namespace ${landing} of ${name} has a Cluster ${what}. If the Clusters went to another namespace, give --to-namespace. ${NOTHING_WRITTEN}`,
      );
    }
    // A Cluster that somebody has paused in the target counts as unwell, unless `--ignore paused` is given.
    const clusters = arrived.filter((one) => !isPaused(one) || !ignore.includes('paused'));
    if (!waitMs || !reader || dryRun || clusters.length === 0) return nothingToDo;
    const left = await awaitTakeover({ clusters, before: new Map() }, reader, { ...this.host, waitMs });
    const findings = judged(left, { kind: 'move', ignore, keepPaused: false });
    this.host.listener({ type: 'findings', findings });
    if (hasError(findings))
      return failure('unwell', `What ${name} has already is not all well, so nothing more was moved.`, ['resume']);
    return left.length > 0
      ? nothingToDo
      : { ...nothingToDo, message: `${nothingToDo.message} ${name} runs ${counted(clusters.length, 'Cluster')} well.` };
  }

  /** `earlier` is the outcome of the resume so far, if this is one. */
  private async moveTheRest(earlier?: Outcome): Promise<Outcome> {
    const { namespace, batchSize, waitMs, ignore, dryRun, selector, clusters } = this.task;
    // Listed afresh, because a resume may have waited a long time.
    const here = await this.chosen();
    // With `--ignore recreated`, a paused Cluster that the target has already stays in the source.
    const arrived = earlier && ignore.includes('recreated') ? namesOf(await this.inTarget()) : [];
    const names = namesOf(here.filter((one) => !isPaused(one) || !arrived.includes(one.name)));
    if (names.length === 0 && earlier) return earlier;
    if (names.length === 0 && selector)
      return failure('refused', `No Cluster in namespace ${namespace} has those labels. ${NOTHING_WRITTEN}`);
    // A first run passes the names on as given, so that the check refuses an unknown one.
    const all = { intent: 'start', clusters: selector || earlier ? names : clusters } as const;
    if (!batchSize || names.length === 0) return this.move(all);

    // Dry-runs the whole fleet, so that a late wave's error stops the first. Each wave waits for its own rollouts.
    const lenient = waitMs ? [...ignore, ...ROLLOUT_CODES] : ignore;
    const checked = await this.move({ ...all, dryRun: true, waitMs: undefined, ignore: lenient });
    const waves = wavesOf(names, batchSize);
    if (checked.isSuccess) this.host.listener({ type: 'waves', waves });
    if (!checked.isSuccess || dryRun)
      return this.moved.length > 0 ? this.halted(checked, 'The further waves', names) : checked;
    return (await this.host.confirm()) ? this.moveEach(waves) : UNCONFIRMED;
  }

  private async moveEach(waves: readonly string[][]): Promise<Outcome> {
    for (const [at, wanted] of waves.entries()) {
      this.host.stop.throwIfAborted();
      // Somebody may have deleted a Cluster since the check.
      const present = new Set(namesOf(await this.chosen()));
      const clusters = wanted.filter((name) => present.has(name));
      if (clusters.length === 0) continue;
      const wave = { number: at + 1, of: waves.length };
      this.host.listener({ type: 'wave', ...wave, clusters });
      const outcome = await this.move({ intent: 'start', clusters, wave, landed: [...this.moved] });
      if (!outcome.isSuccess)
        return this.halted(outcome, `Wave ${wave.number} of ${wave.of}`, waves.slice(at + 1).flat());
    }
    const running = this.moved.filter((name) => !this.paused.includes(name));
    const isChecked = this.task.waitMs && !this.task.ignore.includes('unwell') && running.length > 0;
    const taken = isChecked
      ? ` Its controllers have taken ${this.paused.length > 0 ? 'the others' : 'each'} over.`
      : '';
    const message = `Moved ${counted(this.moved.length, 'Cluster')} to ${this.target.name}, in ${counted(waves.length, 'wave')}.${this.stillPaused}${taken}`;
    return {
      ...success('moved', message),
      handed: { clusters: running, paused: this.paused, namespace: this.landing },
    };
  }

  private halted(outcome: Outcome, what: string, later: readonly string[]): Outcome {
    const { clusters = [], paused = [] } = outcome.handed ?? {};
    const before = this.moved.length - clusters.length - paused.length;
    const facts = [
      `${what}: ${outcome.message}`,
      before > 0 &&
        `Earlier waves have moved ${counted(before, 'Cluster')}.${paused.length > 0 ? '' : this.stillPaused}`,
      later.length > 0 && `The source still runs the ${counted(later.length, 'Cluster')} of later waves.`,
    ];
    return offeringResume({ ...outcome, message: facts.filter(Boolean).join(' ') });
  }
}

/** Later waves remain however this one ended, so a resume is always offered. */
const offeringResume = (outcome: Outcome): Outcome =>
  outcome.next.length > 0 ? outcome : { ...outcome, next: ['resume'] };
