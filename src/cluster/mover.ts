import type { Analysis } from '../core/analysis/analysis';
import { inputOfManifests, type LivePlanner } from '../core/analysis/live';
import { withTarget } from '../core/analysis/target';
import { moveMarkOn } from '../core/clusterctl/marks';
import { BLOCK_MOVE_ANNOTATION } from '../core/clusterctl/preflight';
import type { Mutation } from '../core/findings/afterMutators';
import type { Finding } from '../core/findings/finding';
import { joinAlike } from '../core/findings/groups';
import { Inventory } from '../core/graph/inventory';
import { NAMESPACE } from '../core/kube/kinds';
import type { KubeObject, Manifest } from '../core/kube/object';
import { idOf } from '../core/kube/object';
import { identityOf, Sides } from '../core/target/sides';
import type { Intent } from '../core/transfer/move/obstacles';
import { withIgnored } from '../core/transfer/move/obstacles';
import type { Round } from '../core/transfer/move/round';
import { nextRound } from '../core/transfer/move/round';
import type { Side } from '../core/transfer/move/steps';
import type { Json } from '../core/util/json';
import { valueAt } from '../core/util/json';
import { ApiError } from './client';
import { objectPath } from './discovery';
import type { Listener } from './events';
import type { Connection } from './moveWriter';
import { MoveWriter, StepError, Surprise } from './moveWriter';
import { deniedIn, namespaceNeed, refusedCreates, refusedPatches, standsAlone } from './preflight';
import type { ClusterReader } from './reader';

export interface MoveTask {
  namespace: string;
  clusters: string[] | undefined;
  toNamespace: string | undefined;
  ignore: readonly string[];
  concurrency: number;
}

/** Both clusters as they were found, and what follows from that. */
export interface Assessment {
  analysis: Analysis;
  round: Round;
}

/** A mutator or a plugin failed, so there is no plan. */
export class MutatorError extends Error {
  constructor(readonly mutation: Mutation) {
    super(mutation.failure?.message);
  }
}

/** A later round found an error. */
export class Obstructed extends Error {
  constructor(readonly assessment: Assessment) {
    super('a check failed');
  }
}

/** A quiet move takes four. Each further one means that somebody changed something meanwhile. */
const MAX_ROUNDS = 30;
const BLOCK_POLL_MS = 1000;
/** clusterctl waits about as long for each object. */
const MAX_BLOCK_POLLS = 120;

const hasErrors = ({ findings }: Round): boolean => findings.some(({ severity }) => severity === 'error');

/** Says which cluster an error came from. */
function on<T>(side: Side, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    throw error instanceof ApiError
      ? new ApiError(`the ${side} could not be read: ${error.message}`, error.status)
      : error;
  });
}

/** Runs a move, a resume or a rollback. It prints nothing, and keeps no state that another machine would need. */
export class Mover {
  private readonly sent = new Map<string, Json>();

  constructor(
    private readonly readers: Record<Side, ClusterReader>,
    private readonly planner: LivePlanner,
    private readonly task: MoveTask,
    private readonly listener: Listener,
  ) {}

  /** Reads both clusters, plans, and decides what to do next. */
  async assess(intent: Intent): Promise<Assessment> {
    const { source, target } = this.readers;
    const { namespace, ignore } = this.task;
    const [{ manifests }, roots] = await Promise.all([
      on('source', source.dump(namespace)),
      on('target', target.roots()),
    ]);
    const from = manifests.find(({ id }) => id === idOf(NAMESPACE, '', 'kube-system'))?.uid ?? '';
    const isOfThisMove = (one: Manifest): boolean =>
      moveMarkOn(one)?.namespace === namespace && moveMarkOn(one)?.from === from;
    const [marked] = intent === 'start' ? [] : [...manifests, ...roots].filter(isOfThisMove);
    const earlier = marked && moveMarkOn(marked);
    const { clusters = earlier?.clusters, toNamespace = earlier?.toNamespace } = this.task;

    const planned = await this.planner.plan(manifests, { clusters, toNamespace });
    if (planned.mutation?.failure) throw new MutatorError(planned.mutation);
    const renamed = new Map(toNamespace ? [[namespace, toNamespace]] : []);
    const sides = new Sides(planned.review.context, planned.mutation?.results ?? new Map(), renamed, new Inventory([]));
    const places = [sides.landingOf(namespace), ...roots.filter(isOfThisMove).map((one) => one.namespace)];
    const stayers = planned.review.findings.filter(({ object }) => !planned.review.context.planned.has(object));
    const landing = await on(
      'target',
      target.landing(
        places,
        sides.planned.map((one) => sides.sent(one)),
        stayers.map(({ object }) => sides.addressOf(object)),
      ),
    );
    const targetInput = inputOfManifests([
      ...new Map([...roots, ...landing.manifests].map((one) => [one.id, one])).values(),
    ]);
    const analysis = withTarget(planned, targetInput, 'before', renamed);
    const mark = { from, to: identityOf(targetInput.inventory), namespace, clusters, toNamespace };
    return { analysis, round: nextRound(analysis, analysis.target, { intent, ignore, mark }, this.sent) };
  }

  /** Asks both servers whether they would allow what this round and the later ones will send. */
  async preflight({ analysis, round }: Assessment): Promise<Finding[]> {
    const { source, target } = await this.connections();
    const going = round.cargo.filter(({ isKept }) => !isKept).map((one) => one.source);
    const missing = round.cargo.filter(({ state }) => state === 'missing');
    const absent = new Set(round.creates.flatMap((step) => ('name' in step ? step.name : [])));
    const lease = { group: 'coordination.k8s.io', resource: 'leases', namespace: this.task.namespace };
    const denied = await Promise.all([
      deniedIn(
        'source',
        [
          ...going.map((object) => ({ verbs: ['get', 'patch', 'delete'], object })),
          ...going
            .slice(0, 1)
            .map((object) => ({ verbs: ['get', 'create', 'update', 'delete'], object, resource: lease })),
        ],
        source,
      ),
      deniedIn(
        'target',
        missing.flatMap(({ item: { object } }) => [
          { verbs: ['get', 'create', 'patch', 'update', 'delete'], object },
          ...(absent.has(object.namespace) ? [namespaceNeed(object)] : []),
        ]),
        target,
      ),
    ]);
    const trials = missing.map(({ item, source: object }) => ({
      item,
      source: object,
      standsAlone: standsAlone(object, analysis.assignment.graph),
    }));
    const refused =
      denied.flat().length > 0
        ? []
        : await Promise.all([refusedPatches(going, source), refusedCreates(trials, absent, target, this.listener)]);
    return joinAlike(withIgnored([...denied, ...refused].flat(), this.task.ignore));
  }

  /** Round after round, until nothing is left. `first` is an assessment that was made under the lock. */
  async run(first: Assessment, intent: Intent, stop: AbortSignal): Promise<void> {
    const connections = await this.connections();
    let assessment = first;
    for (let rounds = 0; assessment.round.phase !== 'done'; rounds++) {
      const { round } = assessment;
      if (hasErrors(round)) throw new Obstructed(assessment);
      if (rounds === MAX_ROUNDS) throw new ApiError('objects keep changing while their Clusters are paused');
      this.listener({ type: 'round', round });
      try {
        if (round.phase === 'wait') await waitForControllers(round.blockers, connections.source, stop);
        await new MoveWriter(round, connections, this.sent, this.listener).run(this.task.concurrency, stop);
        if (round.phase === 'unpause' || round.phase === 'rollback') return;
      } catch (error) {
        if (!(error instanceof Surprise)) throw error;
      }
      assessment = await this.assess(intent === 'rollback' ? intent : 'resume');
      stop.throwIfAborted();
    }
    if (hasErrors(assessment.round)) throw new Obstructed(assessment);
  }

  private async connections(): Promise<Record<Side, Connection>> {
    const connect = async (reader: ClusterReader): Promise<Connection> => ({
      client: reader.client,
      resources: (await reader.facts()).served.resources,
    });
    return { source: await connect(this.readers.source), target: await connect(this.readers.target) };
  }
}

/** A controller takes `block-move` off once it has made its object ready for the move. */
export async function waitForControllers(
  blockers: readonly KubeObject[],
  { client, resources }: Connection,
  stop: AbortSignal,
): Promise<void> {
  for (const object of blockers) {
    const isBlocked = async (): Promise<boolean> =>
      valueAt(await client.get(objectPath(object, resources)), 'metadata', 'annotations', BLOCK_MOVE_ANNOTATION) !==
      undefined;
    for (let polls = 0; await isBlocked(); polls++) {
      if (polls === MAX_BLOCK_POLLS)
        throw new ApiError(
          `${object.id} in the source still has the annotation ${BLOCK_MOVE_ANNOTATION}, after two minutes`,
        );
      stop.throwIfAborted();
      await client.pause(BLOCK_POLL_MS);
    }
  }
}

/** Whether the move should undo itself: the target said no, or a check did, and not merely the network. */
export function callsForRollback(error: unknown): boolean {
  if (error instanceof StepError)
    return (
      error.isRefusal &&
      error.step.side === 'target' &&
      ['create-namespace', 'create', 'update', 'finish'].includes(error.step.action)
    );
  return error instanceof Obstructed || error instanceof MutatorError;
}
