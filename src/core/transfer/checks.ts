// The findings of a round.

import { isHelmRecord } from '../clusterctl/extras';
import { isDeletedForMove, moveMarkOn } from '../clusterctl/marks';
import { canPause } from '../clusterctl/pausing';
import { BLOCK_MOVE_ANNOTATION } from '../clusterctl/preflight';
import { needsCa } from '../findings/causes';
import { beingDeleted } from '../findings/checks/atRest';
import { type Code, type Finding, findingOn } from '../findings/finding';
import { sortFindings } from '../findings/groups';
import { SECRET } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { idOf, isBeingDeleted, isCluster } from '../kube/object';
import { differs } from '../target/difference';
import { recreated } from '../target/recreated';
import { sameData } from '../util/json';
import { listed, say } from '../util/prose';
import { inBackupTerms } from './backupFindings';
import { clustersIn } from './describe';
import { faultsIn, type MoveItem } from './items';
import { lossesOf } from './losses';
import { mismatchesIn, refusal } from './mismatches';
import { judged } from './severity';
import type { Situation } from './situation';
import { runs, whyItKeepsChanging } from './situation';
import { rescuedIn } from './sourceSteps';
import { lostOriginals, rollbackFindings } from './wayBack';

/** After the commit, only these findings of the plan stop a move. For the others, stopping would do more harm. */
const ALWAYS_STOP: readonly Code[] = [
  'managed-twice',
  'recreated',
  'broken-owner',
  'duplicate',
  'target-conflict',
  'target-kind',
  'target-namespace',
];

/** The findings of `check` that still apply at this point of the transfer. */
function planFindings(situation: Situation): Finding[] {
  const { request, reading, items, copies, interruption, isCommitted } = situation;
  const byObject = new Map(items.map((item) => [item.source, item]));
  const isOnlyPaused = interruption?.stage === 'paused' && !interruption.mark && request.ignore.includes('paused');
  const isRedone = request.intent === 'resume' && !interruption && items.every(({ state }) => state === 'reused');
  return reading.review.findings.flatMap((finding): Finding[] => {
    const { code, object, severity } = finding;
    const [item, mark] = [byObject.get(object), moveMarkOn(object)];
    if (code === 'half-moved') return request.intent === 'start' && !isOnlyPaused ? [finding] : [];
    // `itemFindings` knows whether a deletion still matters.
    if (code === 'not-restorable' && isBeingDeleted(object.body)) return [];
    // `doomedNamespaces` reports a terminating namespace that holds copies, with other advice.
    if (code === 'target-namespace' && copies.some(({ namespace }) => namespace === item?.sent.namespace)) return [];
    if (code === 'stays-paused' || (code === 'paused' && mark?.kind === 'backup' && !mark.wasPaused)) return [];
    if (code === 'target-conflict' && request.kind === 'restore') {
      if (isRedone && isCluster(object) && item?.copy && !differs(item.sent, item.copy)) return [];
      // An identity that the target has already is likely to be newer than the backup's.
      if (item?.isShared && severity === 'error' && !finding.isFatal) return [{ ...finding, severity: 'warning' }];
    }
    if (!isCommitted || request.kind === 'restore') return [finding];
    if (code === 'reapplied' && severity === 'error') return [{ ...finding, severity: 'warning' }];
    // The original stays in the source, so going on loses nothing.
    if (code === 'target-conflict' && item?.fate === 'kept' && !finding.isFatal)
      return severity === 'error' ? [{ ...finding, severity: 'warning' }] : [];
    const isNew = item?.state === 'missing' && !isCluster(object);
    return ALWAYS_STOP.includes(code) || (code === 'not-provisioned' && isNew) ? [finding] : [];
  });
}

function itemFindings(situation: Situation): Finding[] {
  const { items, memory, interruption, isVerified } = situation;
  return items.flatMap((item): Finding[] => {
    const { source, sent, copy, state, fate } = item;
    const reason = whyItKeepsChanging(item, memory);
    if (reason)
      return [
        findingOn(source, 'keeps-changing', {
          cause: 'keeps changing',
          isFatal: state === 'removed' && canPause(source),
          title: say`Objects do not stay as the move leaves them`,
          message: say`${source} keeps changing: ${reason}.`,
          advice: say`Stop whatever does that. With ${{ code: '--ignore keeps-changing' }}, the latest copy counts, and what has no copy stays in the source.`,
        }),
      ];
    if (state === 'recreated') return interruption?.recreated.has(source) ? [] : recreated(source, sent, copy);
    // After the commit, a terminating original does not matter if its copy was verified.
    const isSafe = fate === 'deleted' || (isVerified && copy !== undefined);
    return isBeingDeleted(source.body) && !isDeletedForMove(source) && !isSafe ? [beingDeleted(source)] : [];
  });
}

/** Only for a restore. A move's Clusters are running, so they have their CAs. */
function missingCas({ items, request, target, reading }: Situation): Finding[] {
  const { graph } = reading.review.context;
  const ids = new Set(items.map(({ sent }) => sent.id));
  const lacksCa = ({ source, sent, copy }: MoveItem): boolean => {
    const ca = idOf(SECRET, sent.namespace, `${sent.name}-ca`);
    return needsCa(source, graph) && !runs(copy) && !ids.has(ca) && !target.withId(ca);
  };
  return (request.kind === 'restore' ? items.filter(lacksCa) : []).map(({ source, sent }) =>
    findingOn(source, 'missing-reference', {
      cause: 'no CA',
      title: say`Clusters lack their CA`,
      message: say`Neither the input nor the target has the Secret ${sent.name}-ca. Without it, the target cannot manage the control plane of ${source}.`,
    }),
  );
}

/** Helm takes the record with the highest number for the release, whoever wrote it. */
function mixedReleases({ items, request, target, copies }: Situation): Finding[] {
  const coming = items.filter(({ sent, state }) => state === 'missing' && isHelmRecord(sent));
  if (request.kind !== 'restore' || coming.length === 0) return [];
  const releaseOf = ({ id }: KubeObject): string => id.replace(/\.v\d+$/, '');
  const known = new Set([...copies, ...items.map(({ copy }) => copy)]);
  const theirs = new Set(target.objects.filter((one) => isHelmRecord(one) && !known.has(one)).map(releaseOf));
  return coming
    .filter(({ sent }) => theirs.has(releaseOf(sent)))
    .map(({ source }) =>
      findingOn(source, 'target-conflict', {
        cause: 'other history',
        title: say`The target has its own Helm release of the same name`,
        message: say`${source} would become part of the history of the target's release.`,
        advice: say`To keep the target's release, restore a copy of the backup without the files of these records.`,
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

const newcomersIn = ({ reading, request }: Situation): Finding[] =>
  [...(request.mark.clusters ? [] : (reading.plan.assignment.move?.discovery.spared ?? []))]
    .filter(isCluster)
    .map((one) =>
      findingOn(one, 'left-behind', {
        severity: 'warning',
        cause: 'newcomer',
        title: say`Somebody has made a Cluster in the source meanwhile`,
        message: say`${one} came after deleting had begun, so it stays there, with what is left of what it needs.`,
        advice: say`Run ${{ code: 'moveorder check' }} on the source, to see whether it lacks a template or a credential.`,
      }),
    );

const unpausedInSource = ({ items, request, isCommitted }: Situation): Finding[] =>
  items
    .filter(
      ({ source, fate }) =>
        request.intent === 'resume' && isCommitted && fate === 'going' && runs(source) && moveMarkOn(source),
    )
    .map(({ source }) =>
      findingOn(source, 'half-moved', {
        severity: 'warning',
        cause: 'awake',
        title: say`A half-deleted source is running`,
        message: say`Somebody has unpaused ${source} in the source, whose controllers may now make or destroy machines. A resume pauses it first. If this one does not go ahead, pause it yourself at once.`,
      }),
    );

/** `isSettled`: nothing is left to create, so the copies can be verified. */
export function findingsOf(situation: Situation, isSettled: boolean): Finding[] {
  const { request, interruption, items, memory } = situation;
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
  const own = [
    ...faultsIn(items),
    ...itemFindings(situation),
    ...missingCas(situation),
    ...mixedReleases(situation),
    ...lostOriginals(situation),
    ...rescues(situation),
    ...newcomersIn(situation),
  ];
  if (request.kind === 'backup') return sortFindings(judged(inBackupTerms([...planned, ...own], situation), request));
  const findings = judged([...planned, ...own, ...lossesOf(situation, isSettled)], request);
  // Pausing a half-deleted source again comes first, so errors count only from the next round on.
  const awake = unpausedInSource(situation);
  const isUrgent = awake.length > 0 && memory.setbacks.size === 0;
  const deferred = (one: Finding): Finding => (one.severity === 'error' ? { ...one, severity: 'warning' } : one);
  return sortFindings([...awake, ...(isUrgent ? findings.map(deferred) : findings)]);
}

/** A run moves the Clusters that were confirmed, and no others. A backup takes those that are there. */
export function clustersChanged(confirmed: Situation, now: Situation): Finding[] {
  const [before, after] = [confirmed, now].map((one) =>
    clustersIn(one)
      .map(({ name }) => name)
      .sort(),
  );
  if (now.isCommitted || now.request.kind === 'backup' || sameData(before, after)) return [];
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
