// Checks that the target still has everything that it was sent.

import { moveMarkOn } from '../clusterctl/marks';
import { canPause, isPaused } from '../clusterctl/pausing';
import { isCertificate } from '../clusterctl/softOwners';
import { type Finding, findingOn } from '../findings/finding';
import { withoutIndexes } from '../kube/fieldPath';
import { NAMESPACE } from '../kube/kinds';
import { isBuiltInGroup } from '../kube/knownKinds';
import type { KubeObject } from '../kube/object';
import { isBeingDeleted, isCluster } from '../kube/object';
import { differenceOf } from '../target/difference';
import { recreated } from '../target/recreated';
import { lostIn, unexplained } from '../target/rewritten';
import { valueAt } from '../util/json';
import { counted, type Prose, say } from '../util/prose';
import { shellCommand } from '../util/shell';
import { damagedIn } from './checksums';
import { lossesIn, ownersIn, withoutMarks } from './content';
import type { MoveItem } from './items';
import type { Situation } from './situation';
import { hasItsOwners, runs, whyItKeepsChanging } from './situation';
import { counter } from './targetSteps';

/** Reports the fields that the target did not keep. They would be lost for good once the source is deleted. */
export const fieldLosses = (source: KubeObject, sent: KubeObject, stored: KubeObject): Finding[] =>
  notKept(source, lossesIn(sent, stored));

function notKept(source: KubeObject, paths: readonly string[]): Finding[] {
  return [...new Set(paths.map(withoutIndexes))].map((field) =>
    findingOn(source, 'changed', {
      cause: `not kept ${source.groupKind} ${field}`,
      field,
      title: say`The target does not keep ${{ code: field }} of a ${source.kind}`,
      message: say`The target drops or changes ${{ code: field }} of ${source}. Its CRD may be older than the source's, a webhook or a policy may rewrite it, or somebody has edited it there.`,
      advice: say`Mend that in the target. To do without this one field, add ${{ code: shellCommand('--ignore', `changed=${field}`) }}.`,
    }),
  );
}

function deletedInTarget(object: KubeObject, copy: KubeObject | undefined, details: Partial<Finding>): Finding {
  const advice = !copy
    ? say`Create it there again, from a backup if need be, and then resume with ${{ code: '--ignore not-arrived' }}.`
    : say`Leave its Cluster paused, or its machines are destroyed. Save it, keep what it owns with ${{ code: 'kubectl delete --cascade=orphan --wait=false' }}, and then remove its finalizers. A resume creates it again if it still has the original.`;
  return findingOn(object, 'not-arrived', {
    cause: `deleted in the target ${copy !== undefined} ${details.severity}`,
    title: say`Somebody has deleted objects in the target`,
    message: say`${object} ${copy ? 'is being deleted in' : 'is gone from'} the target.`,
    advice,
    ...details,
  });
}

/** The objects in a deleted namespace look intact for some seconds. */
function doomedNamespaces({ copies, memory, target }: Situation): Finding[] {
  const names = new Set([...copies, ...memory.arrived.values()].map(({ namespace }) => namespace));
  return [...names]
    .flatMap((name) => target.clusterScopedNamed(NAMESPACE, name) ?? [])
    .filter(({ body }) => isBeingDeleted(body))
    .map((namespace) =>
      findingOn(namespace, 'target-namespace', {
        cause: 'doomed namespace',
        isFatal: true,
        title: say`Somebody has deleted a namespace in the target`,
        message: say`The target is deleting ${namespace}, with every copy in it.`,
        advice: say`Pause its Clusters or leave them paused, or their machines are destroyed. It goes once their objects' finalizers are taken off. What the source no longer has must then come from a backup.`,
      }),
    );
}

/** Whether a controller may replace the object. That includes a template, whose owner is not marked as its controller. */
const isManaged = (object: KubeObject): boolean =>
  ownersIn(object).some((one) => valueAt(one, 'controller') === true || !isBuiltInGroup(object.group));

/** Reports copies that were seen and are now gone. A running Cluster's controllers may delete what they manage. */
function lostCopies({ memory, target }: Situation, skipped: ReadonlySet<string>): Finding[] {
  const seen = [...memory.arrived.values()].filter(({ id }) => !skipped.has(id));
  const isAnyRunning = [...memory.arrived.keys()].some((id) => runs(target.withId(id)));
  return seen.flatMap((earlier) => {
    const copy = target.withId(earlier.id);
    if (copy && !isBeingDeleted(copy.body))
      return isCertificate(earlier) ? fieldLosses(earlier, withoutMarks(earlier), copy).filter(isOfData) : [];
    if (!isAnyRunning) return deletedInTarget(earlier, copy, {});
    const isExplained = isManaged(earlier) && !isCertificate(earlier) && !canPause(earlier);
    const advice = say`If that was a mistake, pause its Cluster at once, and put it back from a backup.`;
    return deletedInTarget(earlier, copy, { advice, ...(isExplained && { severity: 'warning' }) });
  });
}

const isOfData = ({ field }: Finding): boolean => field?.startsWith('data') === true;

/** Finds missing copies from the counts in the marks, because a resume cannot see the deleted originals. */
function shortfalls(situation: Situation): Finding[] {
  const { copies, items, interruption, request } = situation;
  const isComplete = interruption?.isComplete === true;
  if (request.kind === 'restore' || interruption?.stage === 'handed-over' || (!isComplete && copies.some(runs)))
    return [];
  const presentBy = counter(situation, isComplete);
  const holders = [...copies, ...items.map(({ source }) => source)].filter(
    (one) =>
      !runs(one) &&
      Object.keys(moveMarkOn(one)?.counts ?? {}).length > 0 &&
      Boolean(moveMarkOn(one)?.isComplete) === isComplete,
  );
  return holders.slice(0, isComplete ? undefined : 1).flatMap((holder) => {
    const present = presentBy(holder);
    return Object.entries(moveMarkOn(holder)?.counts ?? {}).flatMap(([kind, count]) => {
      const lacking = count - (present[kind] ?? 0);
      const message = say`The target lacks ${counted(lacking, `${kind} object`)} that the move had copied and the source no longer has${isComplete ? ', or has them without their owner' : ''}.`;
      const advice = say`Put back what is lost, with its ownerReferences, from a backup if need be. Then resume with ${{ code: '--ignore not-arrived' }}.`;
      return lacking > 0 ? deletedInTarget(holder, undefined, { cause: `short of ${kind}`, message, advice }) : [];
    });
  });
}

/** Losses in a copy whose Cluster is running, and whose original is about to be deleted. */
function lostWhileRunning({ source, sent }: MoveItem, copy: KubeObject, { reading }: Situation): Finding[] {
  const difference = unexplained(source, differenceOf(sent, withoutMarks(copy), true), reading.review.context);
  return notKept(source, lostIn(source, difference));
}

const SENT_AGAIN = say`The move sends it again as it was. If that change was meant, make it again afterwards.`;

/** `isSettled`: nothing is left to create. Until then, a committed move may still recreate a deleted copy. */
export function lossesOf(situation: Situation, isSettled: boolean): Finding[] {
  const { items, copies, memory, request, interruption, isCommitted } = situation;
  const isComplete = interruption?.isComplete === true;
  const own = items.flatMap((item): Finding[] => {
    const { source, sent, copy, state, fate, cluster } = item;
    if (whyItKeepsChanging(item, memory)) return [];
    if (state === 'terminating' && ((isCommitted && isSettled) || request.kind === 'restore'))
      return [deletedInTarget(source, copy, { isFatal: fate !== 'deleted' })];
    if (state === 'removed' && (!isComplete || request.kind === 'restore'))
      return [
        findingOn(source, 'not-arrived', {
          cause: 'running without',
          title: say`The target is running without some objects`,
          message: say`The target runs its Cluster already, and lacks ${source}. Its controllers may have replaced it, so it is not created there.`,
          ...(isComplete
            ? { severity: 'warning' }
            : { isFatal: true, advice: say`Pause the target's Cluster to have it created.` }),
        }),
      ];
    if (state === 'outdated' && fate === 'deleted' && copy)
      return fieldLosses(source, sent, copy).map((one) => ({ ...one, severity: 'warning', advice: SENT_AGAIN }));
    if (state !== 'copied' || !copy) return [];
    if (runs(cluster?.copy)) return fate === 'going' ? lostWhileRunning(item, copy, situation) : [];
    if (isComplete && fate !== 'deleted') {
      // A user may edit what a restore left paused, but a Cluster's certificates must still match the backup.
      const wanted = isCertificate(source) ? sent : memory.arrived.get(copy.id);
      return wanted && request.kind === 'restore' ? fieldLosses(source, withoutMarks(wanted), copy) : [];
    }
    // A move would have updated the copy, but a restore never does.
    if (request.kind === 'restore' && !hasItsOwners(item, copy))
      return [
        findingOn(source, 'broken-owner', {
          cause: 'lost an owner',
          title: say`Copies have lost an owner`,
          message: say`The target's ${source} has lost an owner since it was created. Wait until the target has deleted it.`,
        }),
      ];
    return isCommitted && (fate === 'kept' || isBeingDeleted(source.body)) ? [] : fieldLosses(source, sent, copy);
  });
  const doomed = doomedNamespaces(situation);
  if (doomed.length > 0) return doomed;
  if (!isCommitted || !isSettled) return own;
  const planned = new Set(items.map(({ sent }) => sent.id));
  const unplanned = copies.some(runs) ? [] : copies.filter(({ id }) => !planned.has(id));
  const terminating = unplanned.filter(({ id, body }) => !memory.arrived.has(id) && isBeingDeleted(body));
  const remade = items.filter(({ source, copy }) => {
    const earlier = copy && memory.arrived.get(copy.id);
    return isCluster(source) && earlier && earlier.uid !== copy.uid;
  });
  const message = (source: KubeObject): Prose =>
    say`${source} was deleted in the target, and has been created there again.`;
  const lost = [
    ...own,
    ...lostCopies(situation, planned),
    ...terminating.map((one) => deletedInTarget(one, one, {})),
    ...unplanned.flatMap((one) => notKept(one, damagedIn(one))),
    ...remade.map(({ source }) =>
      deletedInTarget(source, undefined, {
        message: message(source),
        advice: say`Find out who did that, and then resume.`,
      }),
    ),
  ];
  return lost.some(({ code }) => code === 'not-arrived') ? lost : [...lost, ...shortfalls(situation)];
}

/** What is wrong in the reading after the last write. */
export function outcomeOf(situation: Situation): Finding[] {
  const { memory, reading, origin, target, request } = situation;
  const { sides } = reading.target ?? {};
  const paused = [...memory.arrived.values()].flatMap((earlier) => {
    const copy = target.withId(earlier.id);
    const mark = moveMarkOn(earlier);
    if (!copy || !canPause(copy) || !isPaused(copy) || !mark || mark.wasPaused || request.keepPaused) return [];
    return findingOn(copy, 'paused', {
      cause: 'paused again',
      title: say`The target is paused again`,
      message: say`Nothing will reconcile ${copy}. Somebody has paused it in the target.`,
    });
  });
  const back = [...memory.cleared.keys()]
    .flatMap((id) => origin.withId(id) ?? [])
    .filter(({ id, uid, body }) => uid !== memory.cleared.get(id) && !isBeingDeleted(body));
  return [
    ...doomedNamespaces(situation),
    ...lostCopies(situation, new Set()),
    ...paused,
    ...back.flatMap((one) => recreated(one, sides?.sent(one) ?? one, sides?.copyOf(one))),
  ];
}
