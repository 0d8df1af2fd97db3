// Checks that the source is still intact, which both a rollback and the commit rely on.

import { isDeletedForMove } from '../clusterctl/marks';
import { canPause, isPaused } from '../clusterctl/pausing';
import { isCertificate } from '../clusterctl/softOwners';
import { type Finding, findingOn } from '../findings/finding';
import { Directory } from '../graph/directory';
import { tableReferences } from '../graph/tableReferences';
import { CLUSTER } from '../kube/kinds';
import { isBuiltInGroup } from '../kube/knownKinds';
import type { KubeObject } from '../kube/object';
import { isCluster } from '../kube/object';
import { isSameCluster } from '../target/interruption';
import { say } from '../util/prose';
import type { MoveItem } from './items';
import { refusal } from './mismatches';
import type { Situation } from './situation';
import { runs } from './situation';
import { isDoomed } from './sourceSteps';

/** Whether the source's controllers would create or destroy something without this copy's original. */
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

/** Copies to remove because somebody deleted their originals. None is removed if anything essential is being deleted. */
export function needlessIn(situation: Situation): KubeObject[] {
  const { orphans, items } = situation;
  const isDisaster = (): boolean =>
    orphans.some((one) => isEssential(one, situation)) || items.some(({ source }) => isDoomed(source, situation));
  return orphans.length === 0 || isDisaster() ? [] : orphans.filter((one) => !items.some(({ copy }) => copy === one));
}

export function lostOriginals(situation: Situation): Finding[] {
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

/** Reports terminating originals, whose only lasting copies a rollback would remove. */
function doomedOriginals(situation: Situation): Finding[] {
  return situation.items
    .filter(({ source, copy }) => copy && situation.interruption?.copies.has(copy) && isDoomed(source, situation))
    .filter(({ source }) => situation.request.kind === 'move' && !isDeletedForMove(source))
    .map(({ source }) =>
      findingOn(source, 'not-restorable', {
        cause: 'doomed original',
        title: say`A rollback would remove the only lasting copies`,
        message: say`Somebody has deleted ${source} in the source, and a rollback would delete it in the target too.`,
        advice: say`With ${{ code: '--ignore not-restorable' }}, a resume saves it, and a rollback gives it up and leaves a deleted Cluster paused.`,
      }),
    );
}

/** The copies that one of the target's own Clusters has come to need, each with that Cluster. */
export function usedByOthers({ target, copies, items, below }: Situation): Map<KubeObject, KubeObject> {
  const used = new Map<KubeObject, KubeObject>();
  const planned = new Set(items.map(({ copy }) => copy));
  const parts = below(copies.filter(isCluster), 'with-secrets');
  const free = new Set(copies.filter((one) => !isCluster(one) && !parts.has(one)));
  const directory = new Directory(target, { home: undefined });
  for (const cluster of target.ofKind(CLUSTER).filter((one) => !planned.has(one) && !copies.includes(one))) {
    const needed = new Set([cluster, ...below([cluster])]);
    for (const one of needed) {
      if (free.has(one)) used.set(one, cluster);
      const referred = tableReferences(one, directory).flatMap(({ to }) => (to && free.has(to) ? to : []));
      for (const next of [...referred, ...below(referred)]) if (free.has(next)) needed.add(next);
    }
  }
  return used;
}

const leftInTarget = (situation: Situation): Finding[] =>
  Array.from(usedByOthers(situation), ([copy, cluster]) =>
    findingOn(copy, 'target-conflict', {
      severity: 'warning',
      cause: 'used by others',
      title: say`Some copies stay in the target`,
      message: say`The rollback leaves ${copy} in the target, since ${cluster} there has come to need it.`,
    }),
  );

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

export function rollbackFindings(situation: Situation): Finding[] {
  const { interruption, isCommitted, request, reading } = situation;
  if (!isCommitted)
    return [lostOriginals, doomedOriginals, runningElsewhere, leftInTarget].flatMap((check) => check(situation));
  const why =
    interruption?.stage === 'handed-over'
      ? 'The target is running these Clusters already'
      : request.kind === 'restore'
        ? 'Every object is restored, and can no longer be told from those of the target'
        : "Deleting from the source has begun, so the target's copies are the only whole ones. Leave the source paused";
  const title = say`This ${request.kind} cannot be rolled back`;
  return [
    ...refusal(situation, 'half-moved', title, say`${why}. Finish it with ${{ code: '--resume' }}.`),
    ...reading.review.findings.filter(({ code }) => code === 'managed-twice'),
  ];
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
