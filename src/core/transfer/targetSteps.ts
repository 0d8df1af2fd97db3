// The writes to the target.

import type { MoveMark } from '../clusterctl/marks';
import { CHECKSUMS, moveMarkOn, originalKey, SAVED_MANAGERS, WAS_PAUSED } from '../clusterctl/marks';
import { canPause, pausePatch } from '../clusterctl/pausing';
import { describeAddress } from '../graph/directory';
import { identify } from '../kube/identify';
import { NAMESPACE } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { hasLabel, isBeingDeleted, versionOf } from '../kube/object';
import { differs } from '../target/difference';
import { landingsIn } from '../target/namespaces';
import { groupBy, lazy } from '../util/collections';
import { merged, textAt, valueAt } from '../util/json';
import { fieldManagersOf, finishingPatch, marking, ownerReferencesFor } from './bodies';
import { annotating, marksOff, ownersIn } from './content';
import type { MoveItem } from './items';
import { runs, type Situation } from './situation';
import type { Batches, Step } from './steps';
import { clustersLast, dependentsFirst, patching, releaseSteps, runsOf } from './steps';

const uidOfCopy = ({ copy }: MoveItem): string => copy?.uid ?? '';

function markFor(source: KubeObject | undefined, { request, adopts, isVerified }: Situation): MoveMark {
  return {
    ...request.mark,
    ...(adopts && { adopts }),
    ...(isVerified && { counts: {} }),
    ...(source && { original: originalKey(source) }),
    ...(source && request.kind === 'move' && { wasPaused: moveMarkOn(source)?.wasPaused }),
    ...(source && request.kind === 'restore' && WAS_PAUSED in source.annotations && { wasPaused: true }),
  };
}

/** Writes this run's id on another run's copies, so that the server refuses that run's writes in flight. */
export function claimSteps(situation: Situation): Batches {
  const { request, copies, items, isCommitted, isVerified, interruption, below } = situation;
  const { run } = request.mark;
  const originals = new Map(items.filter(({ state }) => state !== 'recreated').map((item) => [item.copy, item]));
  const claim = (copy: KubeObject): Step => {
    const [earlier, item] = [moveMarkOn(copy), originals.get(copy)];
    const mark = earlier?.version ? earlier : { ...earlier, ...markFor(item?.source, situation) };
    // The saved managers and checksums stay, since a resume may still need them.
    const { [SAVED_MANAGERS]: _managers, [CHECKSUMS]: _sums, ...off } = marksOff(copy);
    const { saving = {} } = item && !earlier?.version ? fieldManagersOf(item, uidOfCopy) : {};
    const wasPaused = earlier?.wasPaused ?? mark.wasPaused;
    const claimed = marking({ ...mark, run, wasPaused, counts: isCommitted ? mark.counts : undefined });
    return patching('mark', 'target', copy, annotating(off), saving, claimed);
  };
  const running = below(copies.filter(runs), 'with-secrets');
  const open = copies.filter((one) => {
    const mark = moveMarkOn(one);
    // Verified copies need no new claim, because no rollback can have begun since.
    if (mark?.run) return !isVerified && mark.run !== run;
    return mark || !(interruption?.isComplete || running.has(one));
  });
  // An unmarked copy is recognised only by an unclaimed owner, so dependents are claimed first.
  return dependentsFirst(open).map((some) => some.map(claim));
}

/** Deletes `copies` from the target, but not the other objects that they own. */
export function removalSteps(
  copies: readonly KubeObject[],
  { target, origin, items, copies: all, request }: Situation,
): Batches {
  const ours = new Set(request.intent === 'rollback' ? copies : all);
  const others = target.objects.filter((one) => !ours.has(one));
  const byCopy = new Map(items.map((item) => [item.copy, item]));
  const remove = (object: KubeObject): Step => {
    const { original = '', kind } = moveMarkOn(object) ?? {};
    return {
      action: 'remove',
      side: 'target',
      object,
      item: byCopy.get(object),
      twin: kind ? undefined : origin.withUid(original),
    };
  };
  return [releaseSteps('target', others, copies), ...dependentsFirst(copies).map((some) => some.map(remove))];
}

/** A namespace that the role may not read is assumed to exist. If it does not, the first create in it fails. */
export function namespacesToCreate({ items, target, origin, reading }: Situation): KubeObject[] {
  const carried = new Set(items.filter(({ sent }) => sent.groupKind === NAMESPACE).map(({ sent }) => sent.name));
  const needed = items.filter(({ state, source }) => state === 'missing' && !origin.isClusterScoped(source));
  const isAbsent = (name: string): boolean =>
    !target.clusterScopedNamed(NAMESPACE, name)?.uid &&
    !target
      .records()
      .some(({ unlisted }) => describeAddress({ groupKind: NAMESPACE, namespace: '', name }) in unlisted);
  const landings = lazy(() => reading.target && landingsIn(reading.target.sides));
  return [...new Set(needed.map(({ sent }) => sent.namespace))]
    .filter((name) => name && !carried.has(name) && isAbsent(name))
    .sort()
    .map((name) => {
      const { labels = {} } = landings()?.get(name) ?? {};
      const value = {
        apiVersion: 'v1',
        kind: NAMESPACE,
        metadata: { name, ...(Object.keys(labels).length > 0 && { labels }) },
      };
      return identify({ value, line: 1, isJson: false, chartFile: '' }, 'the target');
    })
    .filter((one) => typeof one !== 'string');
}

export function createSteps(situation: Situation): Batches {
  const stepFor = (item: MoveItem): Step[] => {
    const { state, source, sent, copy } = item;
    if (state !== 'missing' && state !== 'outdated') return [];
    const earlier = copy && moveMarkOn(copy);
    const mark = { ...markFor(source, situation), originalVersion: versionOf(source.body) || '0' };
    if (earlier?.counts) Object.assign(mark, { counts: earlier.counts, isComplete: earlier.isComplete });
    return [{ action: copy ? 'update' : 'create', side: 'target', object: copy ?? sent, item, mark }];
  };
  const namespaces = namespacesToCreate(situation).map(
    (object): Step => ({ action: 'create-namespace', side: 'target', object }),
  );
  return [namespaces, ...runsOf(situation.items, ({ batch }) => batch).map((run) => run.flatMap(stepFor))];
}

/**
 * Counts copies by kind, so that a resume can tell that one is missing after the originals are gone. It counts all
 * marked copies, or with `isComplete`, when marks start to come off, those below the holder.
 */
export function counter(
  { copies, below }: Situation,
  isComplete: boolean,
): (holder: KubeObject) => Record<string, number> {
  const count = (some: readonly KubeObject[]): Record<string, number> =>
    Object.fromEntries(
      Array.from(
        groupBy(some, ({ groupKind }) => groupKind),
        ([kind, { length }]) => [kind, length],
      ),
    );
  const [ours, marked] = [new Set(copies), count(copies.filter(moveMarkOn))];
  return (holder) => (isComplete ? count([...below([holder], 'with-secrets')].filter((one) => ours.has(one))) : marked);
}

export function countSteps(situation: Situation, isComplete: boolean): Step[] {
  const countsFor = counter(situation, isComplete);
  // Patching a Cluster whose class is paused takes seconds, so the classes hold the counts where they can.
  const holders = clustersLast(situation.copies.filter(canPause)).filter(({ length }) => length > 0);
  return (isComplete ? holders.flat() : situation.isVerified ? [] : (holders[0] ?? [])).flatMap((copy) => {
    const mark = moveMarkOn(copy);
    if (!mark || mark.isComplete) return [];
    return patching(
      'mark',
      'target',
      copy,
      marking({ ...mark, counts: countsFor(copy), ...(isComplete && { isComplete }) }),
    );
  });
}

/** Gives reused objects their owners. This comes after the commit, or a rollback would delete them with those owners. */
export function linkSteps({ items, request }: Situation): Step[] {
  return items.flatMap((item) => {
    const { state, sent, copy, isShared, fate } = item;
    if (state !== 'reused' || !copy || isShared || differs(sent, copy)) return [];
    const present = ownersIn(copy);
    const hasController = present.some((owner) => valueAt(owner, 'controller') === true);
    const added = ownerReferencesFor(item, uidOfCopy)
      .filter((owner) => textAt(owner, 'uid') && !copy.ownerReferences.some(({ uid }) => uid === textAt(owner, 'uid')))
      .map((owner) => (hasController ? merged(owner, { controller: null }) : owner));
    const isReplaced = fate !== 'kept' || request.kind === 'restore';
    const labels = Object.entries(isReplaced ? sent.labels : {}).filter(([key]) => !hasLabel(copy, key));
    if (added.length + labels.length === 0) return [];
    const metadata = { ownerReferences: [...present, ...added], labels: Object.fromEntries(labels) };
    return patching('link', 'target', copy, { metadata });
  });
}

/** Hands these copies to the target. A Cluster loses its mark last, and in the same write as its pause. */
export function finishSteps(copies: readonly KubeObject[], keepPaused: boolean): Batches {
  const marked = copies.filter(moveMarkOn);
  const isLeft = (copy: KubeObject): boolean => !keepPaused || SAVED_MANAGERS in copy.annotations;
  const unpause = (copy: KubeObject): Step => {
    const unpauses = !keepPaused && !moveMarkOn(copy)?.wasPaused && !isBeingDeleted(copy.body);
    const patch = finishingPatch(copy, keepPaused);
    return patching(unpauses ? 'unpause' : 'finish', 'target', copy, patch, unpauses ? pausePatch(copy, false) : {});
  };
  return [
    marked.filter((one) => !canPause(one)).map((one) => patching('finish', 'target', one, finishingPatch(one))),
    ...clustersLast(marked.filter((one) => canPause(one) && isLeft(one))).map((some) => some.map(unpause)),
  ];
}

export const unpauseSteps = (situation: Situation): Batches => [
  linkSteps(situation),
  countSteps(situation, true),
  ...finishSteps(situation.copies, situation.request.keepPaused),
];
