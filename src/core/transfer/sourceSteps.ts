// The writes to the source.

import type { MoveMark } from '../clusterctl/marks';
import { DELETE_FOR_MOVE, moveMarkOn } from '../clusterctl/marks';
import { canPause, isPaused, pausedByMove, pausePatch } from '../clusterctl/pausing';
import { isRecreated } from '../findings/remade';
import { NAMESPACE } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { isBeingDeleted } from '../kube/object';
import { marking } from './bodies';
import { annotating, marksOff } from './content';
import { deletionRuns } from './deletionRuns';
import type { MoveItem } from './items';
import type { Situation } from './situation';
import type { Batches, Step } from './steps';
import { clustersLast, dependentsFirst, patching, releaseSteps } from './steps';
import { counter } from './targetSteps';

export const goingIn = ({ items }: Situation): MoveItem[] => items.filter(({ fate }) => fate === 'going');

/**
 * The source objects that carry the mark. The commit and a rollback both begin with a conditional write to each, so
 * only one of two runs can win. Kept objects stay in use, and are not paused.
 */
function anchorsIn(situation: Situation): MoveItem[] {
  const going = goingIn(situation);
  const pausable = going.filter(({ source }) => canPause(source));
  // A backup could never unpause what is being deleted.
  if (situation.request.kind === 'backup') return pausable.filter(({ source }) => !isBeingDeleted(source.body));
  return pausable.length > 0 || situation.isCommitted ? pausable : going;
}

function markFor(source: KubeObject, { request, adopts, isCommitted }: Situation, landsAs?: string): MoveMark {
  const earlier = moveMarkOn(source);
  const wasPaused = earlier ? earlier.wasPaused : !adopts && canPause(source) && isPaused(source);
  return {
    ...request.mark,
    landsAs,
    reuses: earlier?.reuses,
    counts: earlier?.counts,
    ...(adopts && { adopts }),
    ...(isCommitted && { isDeleting: true }),
    ...(wasPaused && { wasPaused }),
  };
}

export function pauseSteps(situation: Situation): Batches {
  const { run } = situation.request.mark;
  const open = anchorsIn(situation).filter(
    ({ source }) => moveMarkOn(source)?.run !== run || (canPause(source) && !isPaused(source)),
  );
  const landings = new Map(open.map(({ source, sent }) => [source, sent.id]));
  const pause = (one: KubeObject): Step =>
    patching('pause', 'source', one, pausePatch(one, true), marking(markFor(one, situation, landings.get(one))));
  return clustersLast([...landings.keys()])
    .reverse()
    .map((some) => some.map(pause));
}

/** Root objects are deleted last, so they get the mark too, and a resume finds them once the Clusters are gone. */
export function commitSteps(situation: Situation): Batches {
  const anchors = new Set(anchorsIn(situation));
  const roots = goingIn(situation).filter(
    (item) => !anchors.has(item) && !item.owners.some(({ fate }) => fate === 'going'),
  );
  // The source gets the counts too, in case somebody empties the target's namespace.
  const countsFor = counter(situation, false);
  const commit = ({ source, sent }: MoveItem): Step => {
    const counts = canPause(source) ? countsFor(source) : undefined;
    const mark: MoveMark = { ...markFor(source, situation, sent.id), isDeleting: true, counts };
    return patching('commit', 'source', source, marking(mark));
  };
  return [[...anchors], roots].map((some) => some.filter(({ source }) => !moveMarkOn(source)?.isDeleting).map(commit));
}

/** Whether the object or its namespace is terminating. Unpausing such a Cluster would destroy its machines. */
export function isDoomed(object: KubeObject, { origin }: Situation): boolean {
  return isBeingDeleted(object.body) || isBeingDeleted(origin.clusterScopedNamed(NAMESPACE, object.namespace)?.body);
}

/** Removes the marks, and any pause that the move has set. */
function unpauseSteps(objects: readonly KubeObject[], situation: Situation): Batches {
  const unpause = (one: KubeObject): Step => {
    const mark = moveMarkOn(one);
    const unpauses = canPause(one) && (mark ? !mark.wasPaused : situation.adopts) && !isDoomed(one, situation);
    const off = annotating(marksOff(one));
    return patching(unpauses ? 'unpause' : 'finish', 'source', one, off, unpauses ? pausePatch(one, false) : {});
  };
  return clustersLast(objects).map((some) => some.map(unpause));
}

/** clusterctl also pauses a class that it keeps, and marks nothing. */
const isTouched = (one: KubeObject, situation: Situation): boolean =>
  moveMarkOn(one) !== undefined ||
  DELETE_FOR_MOVE in one.annotations ||
  (situation.adopts && canPause(one) && isPaused(one) && !isDoomed(one, situation));

function touchedIn(situation: Situation): KubeObject[] {
  const { request, reading, origin, adopts } = situation;
  const { move } = reading.plan.assignment;
  if (request.kind === 'restore' || !move) return [];
  const isOurs = (one: KubeObject): boolean => {
    const mark = moveMarkOn(one);
    return mark ? mark.namespace === request.mark.namespace && !mark.original : move.groups.has(one);
  };
  const candidates = origin.objects.filter((one) => !move.discovery.spared.has(one) && isOurs(one));
  return [...new Set([...candidates, ...(adopts ? pausedByMove(move.discovery) : [])])].filter((one) =>
    isTouched(one, situation),
  );
}

/** Claims the source's objects for a rollback, without pausing them. */
export function claimSourceSteps(situation: Situation): Step[] {
  const { run } = situation.request.mark;
  return touchedIn(situation)
    .filter((one) => (canPause(one) || moveMarkOn(one)) && moveMarkOn(one)?.run !== run)
    .map((one) => patching('mark', 'source', one, marking({ ...(moveMarkOn(one) ?? markFor(one, situation)), run })));
}

export const rollBackSourceSteps = (situation: Situation): Batches => unpauseSteps(touchedIn(situation), situation);

/** Dependents that would be garbage-collected without the user's consent. They lose the owner and stay in the source. */
export function rescuedIn({ reading, memory, request }: Situation): KubeObject[] {
  const { context } = reading.review;
  const { move } = context.assignment;
  const isAgreed = (one: KubeObject): boolean =>
    request.ignore.includes('garbage-collected') && (memory.doomed?.has(one.uid) ?? true);
  return [...context.lost()].filter((one) => move && !isAgreed(one) && !isRecreated(one, context));
}

export function deleteSteps(situation: Situation): Batches {
  const { items, copies, origin } = situation;
  const going = goingIn(situation);
  const kept = items.filter(({ fate }) => fate === 'kept').map(({ source }) => source);
  const planned = new Set([...kept, ...going.map(({ source }) => source)]);
  // Deleting a namespace can remove owners first, which leaves copied dependents outside the plan.
  const strays = new Map(
    copies.flatMap((copy) => {
      const original = origin.withUid(moveMarkOn(copy)?.original ?? '');
      return original && !planned.has(original) && isBeingDeleted(original.body) ? [[original, copy] as const] : [];
    }),
  );
  const deleting = (object: KubeObject, twin: KubeObject | undefined, item?: MoveItem): Step => ({
    action: 'delete',
    side: 'source',
    object,
    twin,
    item,
  });
  const stayers = items
    .filter(({ fate, state }) => fate === 'kept' && state !== 'recreated')
    .map(({ source }) => source);
  return [
    ...unpauseSteps(
      stayers.filter((one) => (going.length > 0 || moveMarkOn(one)) && isTouched(one, situation)),
      situation,
    ),
    releaseSteps(
      'source',
      [...kept, ...rescuedIn(situation)],
      going.map(({ source }) => source),
    ),
    ...dependentsFirst([...strays.keys()]).map((some) => some.map((one) => deleting(one, strays.get(one)))),
    ...deletionRuns(going, situation.reading.plan).map((run) =>
      run.map((item) => deleting(item.source, item.copy, item)),
    ),
  ];
}
