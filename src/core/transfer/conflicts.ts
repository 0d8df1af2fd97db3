import { canPause, isPaused } from '../clusterctl/pausing';
import type { Finding } from '../findings/finding';
import { CLUSTER } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { isBeingDeleted, uidOf } from '../kube/object';
import { groupBy, sortedBy } from '../util/collections';
import { textAt } from '../util/json';
import { counted } from '../util/prose';
import { markOn } from './bodies';
import type { Case } from './finding';
import { refusals } from './finding';
import type { Entry } from './states';
import { differsFromBackup, inState, objectsIn } from './states';
import type { Target } from './target';
import { namespaceIn, servedAs } from './target';

/** Kinds and namespaces for which the target has no place. */
export function placeFindings(objects: readonly KubeObject[], { resources, namespaces }: Target): Finding[] {
  const isServed = (object: KubeObject): boolean => resources.has(servedAs(object));
  const unserved = groupBy(
    sortedBy(
      objects.filter((one) => !isServed(one)),
      servedAs,
    ),
    servedAs,
  );
  const ending = objects.filter((one) => isBeingDeleted(namespaces.get(namespaceIn(resources, one) ?? '')));
  return [
    ...refusals(
      'target-kind',
      'The target does not serve these kinds at these versions. Install or upgrade their providers',
      Array.from(unserved, ([kind, all]): Case => [all[0], `${kind} (${counted(all.length, 'object')})`]),
    ),
    ...refusals(
      'not-restorable',
      'These objects need a namespace, and have none',
      objects.filter((one) => isServed(one) && namespaceIn(resources, one) === undefined),
    ),
    ...refusals(
      'target-namespace',
      'These namespaces are being deleted in the target',
      Array.from(
        groupBy(
          sortedBy(ending, ({ namespace }) => namespace),
          ({ namespace }) => namespace,
        ),
        ([name, [first]]): Case => [first, name],
      ),
    ),
  ];
}

/** Why the objects that the target has rule out this run. */
export function conflictsIn(entries: readonly Entry[], isResuming: boolean): Finding[] {
  const originals = entries.filter(({ item, live }) => !item.isShared && live && uidOf(live) === item.object.uid);
  if (originals.length > 0) {
    const title = 'The target is the source. These objects exist already, with the uids in the backup';
    return refusals('target-conflict', title, objectsIn(originals));
  }
  const missing = new Set(inState(entries, 'missing').map(({ item }) => item));
  const taken = inState(entries, 'taken');
  const isUnfinished = taken.some(({ live, item }) => markOn(live, item.object));
  const begun = inState(entries, 'created', 'finished');
  const isNothingUnfinished = inState(entries, 'finished', 'reused').length === entries.length;
  const advice = isUnfinished ? ', from a restore that is not finished. To finish it, add --resume' : '';
  const early = inState(missing.size > 0 ? entries : [], 'created').filter(
    ({ item: { object }, live }) => canPause(object) && !isPaused(object, live),
  );
  return [
    ...refusals(
      isUnfinished ? 'half-moved' : 'target-conflict',
      `These objects exist already${isResuming ? ', and this restore did not create them' : advice}`,
      objectsIn(taken),
    ),
    ...refusals(
      'target-conflict',
      'No restore is unfinished here. These objects exist already, and differ from the backup',
      objectsIn(isNothingUnfinished ? begun.filter(differsFromBackup) : []),
    ),
    ...refusals(
      'target-conflict',
      'These objects are being deleted in the target. Wait until they are gone',
      objectsIn(inState(entries, 'reused', 'created').filter(({ live }) => isBeingDeleted(live))),
    ),
    ...refusals(
      'broken-owner',
      'These objects have lost an owner since they were restored. Wait until the target has deleted them',
      objectsIn(begun.filter(({ item }) => item.owners.some((owner) => missing.has(owner)))),
    ),
    ...refusals('half-moved', 'These were unpaused before everything exists. Pause them again', objectsIn(early)),
  ];
}

/** A resume that finds none of its Clusters may lack a rename that the first run had. */
export function restoredElsewhere(objects: readonly KubeObject[], { clusters }: Target): Finding[] {
  const own = objects.filter(({ groupKind }) => groupKind === CLUSTER);
  const cases = clusters.flatMap((live) => {
    const name = `${textAt(live, 'metadata', 'namespace')}/${textAt(live, 'metadata', 'name')}`;
    return own.filter((object) => markOn(live, object)).map((object): Case => [object, `${object.id}, as ${name}`]);
  });
  return refusals(
    'half-moved',
    'These Clusters are being restored under other names. Resume with the mutators of that run',
    cases,
  );
}
