import { moveMarkOn } from '../clusterctl/marks';
import { isPaused } from '../clusterctl/pausing';
import { awaitedOf } from '../clusterctl/preflight';
import type { Finding } from '../findings/finding';
import { CLUSTER } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { idOf, isCluster } from '../kube/object';
import { findingsOf } from './checks';
import type { Side } from './request';
import type { Situation } from './situation';
import { claimSourceSteps, commitSteps, deleteSteps, goingIn, pauseSteps, rollBackSourceSteps } from './sourceSteps';
import type { Batches } from './steps';
import { claimSteps, countSteps, createSteps, finishSteps, linkSteps, removalSteps, unpauseSteps } from './targetSteps';
import { needlessIn, usedByOthers } from './wayBack';

export type Phase = 'pause' | 'wait' | 'create' | 'delete' | 'unpause' | 'rollback' | 'done';

/** What to do next, decided only from both clusters as they are now. That is why a resume can start from any state. */
export interface Round extends Situation {
  phase: Phase;
  batches: Batches;
  /** With an error among these, no step may run. */
  findings: Finding[];
  /** For `wait`: the objects whose controllers are not ready for the move. */
  awaited: KubeObject[];
}

type Stage = [Phase, () => Batches];

const hasSteps = (batches: Batches): boolean => batches.some(({ length }) => length > 0);

/** Copies are removed only in a later round than the claims, whose reading shows that this run holds them all. */
function rollbackStages(situation: Situation): Stage[] {
  const used = usedByOthers(situation);
  const unused = situation.copies.filter((one) => !used.has(one));
  return [
    ['rollback', () => [claimSourceSteps(situation), ...claimSteps(situation)]],
    ['rollback', () => removalSteps(unused, situation)],
    ['rollback', () => finishSteps([...used.keys()], false)],
    ['rollback', () => rollBackSourceSteps(situation)],
  ];
}

function creatingStages(situation: Situation): Stage[] {
  const { request, items, isCommitted } = situation;
  const needless = (): KubeObject[] => [
    ...items.flatMap(({ state, copy }) => (state === 'terminating' && copy ? copy : [])),
    ...needlessIn(situation),
  ];
  return [
    ['create', () => claimSteps(situation)],
    ['create', () => (isCommitted || request.kind === 'restore' ? [] : removalSteps(needless(), situation))],
    ['create', () => createSteps(situation)],
  ];
}

function finishingStages(situation: Situation): Stage[] {
  const deleting = (): Batches => {
    const deletes = deleteSteps(situation);
    return hasSteps(deletes)
      ? [countSteps(situation, false), ...commitSteps(situation), linkSteps(situation), ...deletes]
      : [];
  };
  return [
    ['delete', () => (situation.request.kind === 'move' ? deleting() : [])],
    ['unpause', () => unpauseSteps(situation)],
  ];
}

function awaitedIn({ items, request, reading }: Situation): KubeObject[] {
  const moving = new Set(items.map(({ source }) => source.id));
  return items
    .filter(({ source, state, fate }) => {
      const code = awaitedOf(source, moving, reading.review.context.graph);
      return (
        code && !request.ignore.includes(code) && fate !== 'deleted' && state !== 'copied' && state !== 'recreated'
      );
    })
    .map(({ source }) => source);
}

export function nextRound(situation: Situation): Round {
  const { request, interruption } = situation;
  const { kind, intent } = request;
  const awaited = kind === 'restore' || intent === 'rollback' ? [] : awaitedIn(situation);
  const hasWork = kind === 'restore' || interruption !== undefined || goingIn(situation).length > 0;
  const pausing: Stage[] = [
    ['pause', () => pauseSteps(situation)],
    ['wait', () => []],
  ];
  const stages =
    intent === 'rollback'
      ? rollbackStages(situation)
      : [
          ...pausing,
          ...(situation.reading.target ? [...creatingStages(situation), ...finishingStages(situation)] : []),
        ];
  for (const [phase, stepsOf] of hasWork || intent === 'rollback' ? stages : []) {
    const batches = stepsOf().filter(({ length }) => length > 0);
    if (batches.length > 0 || (phase === 'wait' && awaited.length > 0)) {
      const findings = findingsOf(situation, phase === 'delete' || phase === 'unpause');
      return { ...situation, phase, batches, awaited, findings };
    }
  }
  return { ...situation, phase: 'done', batches: [], awaited, findings: findingsOf(situation, true) };
}

/** The ids of the source's Clusters that a move has copied, whether the source still has them or not. */
export function movedClustersIn({ request, copies }: Situation): string[] {
  return copies
    .filter((one) => request.kind === 'move' && isCluster(one))
    .map(({ name }) => idOf(CLUSTER, request.mark.namespace, name));
}

/** The ids of the Clusters that must not run just now. */
export function heldIn(situation: Situation): Record<Side, string[]> {
  const { request, items, copies, origin, interruption } = situation;
  const clusters = items.filter(({ source }) => isCluster(source));
  const marked = clusters.filter(({ source, fate }) => fate === 'going' && moveMarkOn(source)?.run);
  const isReplaced = (id: string): boolean => {
    const object = origin.withId(id);
    return !object || interruption?.recreated.has(object) === true;
  };
  return {
    source:
      request.intent === 'rollback'
        ? []
        : [...marked.map(({ source }) => source.id), ...movedClustersIn(situation).filter(isReplaced)],
    target: [
      ...copies.filter((one) => isCluster(one) && isPaused(one)),
      ...clusters.filter(({ state }) => state === 'missing').map(({ sent }) => sent),
    ].map(({ id }) => id),
  };
}
