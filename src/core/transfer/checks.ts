// The findings that bear on a round. With an error among them, no step may run.

import { isDeletedForMove, moveMarkOn } from '../clusterctl/marks';
import { canPause, isPaused } from '../clusterctl/pausing';
import { BLOCK_MOVE_ANNOTATION } from '../clusterctl/preflight';
import { isCertificate } from '../clusterctl/softOwners';
import type { Code, Finding } from '../findings/finding';
import { sortFindings } from '../findings/groups';
import { SECRET } from '../kube/kinds';
import { isBuiltInGroup } from '../kube/knownKinds';
import type { KubeObject } from '../kube/object';
import { idOf, isBeingDeleted } from '../kube/object';
import { differs } from '../target/difference';
import { findingOn } from '../target/finding';
import { isSameCluster } from '../target/interruption';
import { recreated } from '../target/recreated';
import { sameData, textAt } from '../util/json';
import { listed, say } from '../util/prose';
import { clustersIn } from './describe';
import { faultsIn, isCluster, type MoveItem } from './items';
import { lossesOf } from './losses';
import { mismatchesIn, refusal } from './mismatches';
import { judged } from './severity';
import type { Situation } from './situation';
import { restlessness, runs } from './situation';
import { isDoomed, rescuedIn } from './sourceSteps';

/** Once the source is half deleted, stopping is worse than any other of the plan's findings. */
const ALWAYS_STOP: readonly Code[] = [
  'managed-twice',
  'recreated',
  'broken-owner',
  'duplicate',
  'target-conflict',
  'target-kind',
  'target-namespace',
];

/** The control planes that sign with the Secret `CLUSTER-ca`, and make a new one if there is none. */
const KEEPS_A_CA = /^(Kubeadm|RKE2|KThrees|K0s|Talos)ControlPlane$/;

/** Without it, the source's controllers would make or destroy something. */
function isEssential(copy: KubeObject, { reading, items }: Situation): boolean {
  const { graph } = reading.plan.assignment;
  const namesIt = ({ source }: MoveItem): boolean =>
    graph
      .referencesOf(source)
      .some(({ address, optional }) => !optional && address.groupKind === copy.groupKind && address.name === copy.name);
  return (
    !isBuiltInGroup(copy.group) || isCertificate(copy) || items.some((one) => one.fate !== 'deleted' && namesIt(one))
  );
}

/** The copies that follow their deleted originals. Where more is being destroyed, every copy is worth saving. */
export function needlessIn(situation: Situation): KubeObject[] {
  const { orphans, items } = situation;
  const isDisaster = (): boolean =>
    orphans.some((one) => isEssential(one, situation)) || items.some(({ source }) => isDoomed(source, situation));
  return orphans.length === 0 || isDisaster() ? [] : orphans.filter((one) => !items.some(({ copy }) => copy === one));
}

function lostOriginals(situation: Situation): Finding[] {
  const isBack = situation.request.intent === 'rollback';
  return situation.orphans
    .filter((one) => isEssential(one, situation))
    .map((copy) =>
      findingOn(copy, 'not-restorable', {
        cause: 'lost original',
        title: say`Somebody has deleted objects from the source during the move`,
        message: say`Only the target has ${copy} now. ${isBack ? 'A rollback would delete it, and unpause the source without it.' : 'The target may lack others that had not been copied yet.'}`,
        advice: say`Look at both clusters. With ${{ code: '--ignore not-restorable' }}, a resume goes on with what the target has, and a rollback with what the source has.`,
      }),
    );
}

/** Somebody has applied the Cluster to the target, so unpausing the source would have both manage it. */
const runningElsewhere = ({ items, request }: Situation): Finding[] =>
  items
    .filter(
      ({ source, copy }) =>
        request.kind === 'move' && copy && runs(copy) && isPaused(source) && isSameCluster(source, copy),
    )
    .map(({ source }) =>
      findingOn(source, 'managed-twice', {
        cause: 'running elsewhere',
        title: say`The target runs a Cluster of the same name`,
        message: say`The source's ${source} stays paused, because somebody has made one in the target, and that is running.`,
        advice: say`Pause the target's first.`,
      }),
    );

function rollbackFindings(situation: Situation): Finding[] {
  const { interruption, isCommitted, request } = situation;
  if (!isCommitted) return [...lostOriginals(situation), ...runningElsewhere(situation)];
  const why =
    interruption?.stage === 'handed-over'
      ? 'The target is running these Clusters already'
      : request.kind === 'restore'
        ? 'Every object is restored, and can no longer be told from those of the target'
        : "Deleting from the source has begun, so the target's copies are the only whole ones. Leave the source paused";
  const title = say`This ${request.kind} cannot be rolled back`;
  return refusal(situation, 'half-moved', title, say`${why}. Finish it with ${{ code: '--resume' }}.`);
}

/** Those of `check`, as far as they still mean something. */
function planFindings(situation: Situation): Finding[] {
  const { request, reading, items, interruption, isCommitted } = situation;
  const byObject = new Map(items.map((item) => [item.source, item]));
  const isOnlyPaused = interruption?.stage === 'paused' && !interruption.mark && request.ignore.includes('paused');
  const isRedone = request.intent === 'resume' && !interruption && items.every(({ state }) => state === 'reused');
  return reading.review.findings.flatMap((finding): Finding[] => {
    const { code, object, severity } = finding;
    const [item, mark] = [byObject.get(object), moveMarkOn(object)];
    if (code === 'half-moved') return request.intent === 'start' && !isOnlyPaused ? [finding] : [];
    if (code === 'stays-paused' || (code === 'paused' && mark?.kind === 'backup' && !mark.wasPaused)) return [];
    if (code === 'target-conflict' && request.kind === 'restore') {
      if (isRedone && isCluster(object) && item?.copy && !differs(item.sent, item.copy)) return [];
      // An identity that the target has already is likely to be newer than the backup's.
      if (item?.isShared && severity === 'error' && !finding.isFatal) return [{ ...finding, severity: 'warning' }];
    }
    if (!isCommitted || request.kind === 'restore') return [finding];
    if (item?.fate === 'kept' && item.copy && code !== 'recreated' && code !== 'managed-twice') return [];
    const isNew = item?.state === 'missing' && !isCluster(object);
    return ALWAYS_STOP.includes(code) || (code === 'not-provisioned' && isNew) ? [finding] : [];
  });
}

function itemFindings(situation: Situation): Finding[] {
  const { items, memory, interruption, isVerified } = situation;
  return items.flatMap((item): Finding[] => {
    const { source, sent, copy, state, fate } = item;
    const reason = restlessness(item, memory);
    if (reason)
      return [
        findingOn(source, 'keeps-changing', {
          cause: 'keeps changing',
          title: say`Objects do not stay as the move leaves them`,
          message: say`${source} keeps changing: ${reason}.`,
          advice: say`Stop whatever does that. With ${{ code: '--ignore keeps-changing' }}, the latest copy counts, and what has no copy stays in the source.`,
        }),
      ];
    if (state === 'recreated') return interruption?.recreated.has(source) ? [] : recreated(source, sent, copy);
    // After the commit, a copy that was verified makes its original needless.
    const isSafe = fate === 'deleted' || (isVerified && copy !== undefined);
    if (isBeingDeleted(source.body) && !isDeletedForMove(source) && !isSafe)
      return [
        findingOn(source, 'not-restorable', {
          cause: 'being deleted',
          title: say`Objects are being deleted in the source`,
          message: say`${source} is being deleted, and the target would get it as a new object.`,
          advice: say`Wait until it is gone, and then move or back up again. If it was deleted by mistake, keep its Cluster paused, and carry it with ${{ code: '--ignore not-restorable' }}.`,
        }),
      ];
    return [];
  });
}

/** A move finds its Clusters running, so they have all that they need. */
function missingCas({ items, request, reading }: Situation): Finding[] {
  const ids = new Set(items.map(({ sent }) => sent.id));
  const lacksCa = ({ sent, copy }: MoveItem): boolean => {
    const ca = idOf(SECRET, sent.namespace, `${sent.name}-ca`);
    const needsCa = isCluster(sent) && KEEPS_A_CA.test(textAt(sent.body, 'spec', 'controlPlaneRef', 'kind'));
    return needsCa && !runs(copy) && !ids.has(ca) && !reading.target?.sides.target.withId(ca);
  };
  return (request.kind === 'restore' ? items.filter(lacksCa) : []).map(({ source, sent }) =>
    findingOn(source, 'missing-reference', {
      cause: 'no CA',
      title: say`Clusters lack their CA`,
      message: say`Neither the input nor the target has the Secret ${sent.name}-ca. Without it, the target cannot manage the control plane of ${source}.`,
    }),
  );
}

const rescues = (situation: Situation): Finding[] =>
  (situation.isCommitted ? rescuedIn(situation) : []).map((object) =>
    findingOn(object, 'garbage-collected', {
      severity: 'warning',
      cause: `rescued ${object.id}`,
      title: say`An object that cannot move has lost its owner`,
      message: say`${object} has come to depend on an object that moves. It stays in the source, without that owner.`,
    }),
  );

/** `isSettled`: nothing is left to create, so the copies can be verified. */
export function findingsOf(situation: Situation, isSettled: boolean): Finding[] {
  const { request, interruption, items, isCommitted, memory } = situation;
  const mismatches = mismatchesIn(situation);
  if (mismatches.length > 0) return mismatches;
  if (request.intent === 'rollback') return judged(rollbackFindings(situation), request);
  const planned = planFindings(situation);
  const isLeftOver =
    request.intent === 'start' && interruption?.mark && !planned.some(({ code }) => code === 'half-moved');
  if (isLeftOver) {
    const message = say`An earlier ${request.kind} of these objects is unfinished. Finish it with ${{ code: '--resume' }}.`;
    return refusal(situation, 'half-moved', say`A ${request.kind} was interrupted`, message);
  }
  // Nothing is as urgent as pausing a half-deleted source again.
  const isAwake = items.some(
    ({ source, fate }) => fate === 'going' && isCluster(source) && moveMarkOn(source) && !isPaused(source),
  );
  if (request.intent === 'resume' && request.kind === 'move' && isCommitted && isAwake && memory.setbacks.size === 0)
    return [];
  const own = [
    ...faultsIn(items),
    ...itemFindings(situation),
    ...missingCas(situation),
    ...lostOriginals(situation),
    ...rescues(situation),
  ];
  return sortFindings(judged([...planned, ...own, ...lossesOf(situation, isSettled)], request));
}

/** What a rollback has left paused, since somebody has deleted it. */
export function leftPaused(situation: Situation): Finding[] {
  return situation.items
    .filter(({ source }) => canPause(source) && isPaused(source) && isDoomed(source, situation))
    .map(({ source }) =>
      findingOn(source, 'paused', {
        cause: 'left paused',
        title: say`What somebody has deleted stays paused`,
        message: say`${source} is being deleted in the source, so it stays paused. Unpausing it destroys its machines.`,
      }),
    );
}

/** A run moves the Clusters that were confirmed, and no others. */
export function clustersChanged(confirmed: Situation, now: Situation): Finding[] {
  const [before, after] = [confirmed, now].map((one) =>
    clustersIn(one)
      .map(({ name }) => name)
      .sort(),
  );
  if (now.isCommitted || sameData(before, after)) return [];
  const message = say`The namespace now has ${after?.length ? listed(after) : 'no Cluster'}, which is not what was checked.`;
  return refusal(confirmed, 'half-moved', say`The Clusters have changed meanwhile`, message);
}

export function notReady(object: KubeObject, code: 'block-move' | 'status-lost'): Finding {
  const owed =
    code === 'block-move'
      ? say`still has the annotation ${{ code: BLOCK_MOVE_ANNOTATION }}`
      : say`is not yet paused with its status saved, so the target could take it for a new host and wipe it`;
  return findingOn(object, code, {
    cause: 'not ready',
    title: say`A controller has not made an object ready for the move`,
    message: say`Two minutes after the pause, ${object} ${owed}.`,
    advice: say`See that its provider's controller is running in the source.`,
  });
}
