import { canPause, isPaused, markOn } from './bodies';
import type { Objection } from './objection';
import { differsFromBackup, type Entry, isEnding, uidOf } from './states';

const idsOf = (some: readonly Entry[]): string[] => some.map(({ item }) => item.object.id);

/** Why the objects that the target has rule out this run. */
export function conflictsIn(entries: readonly Entry[], isResuming: boolean): Objection[] {
  const originals = entries.filter(({ item, live }) => !item.isShared && live && uidOf(live) === item.object.uid);
  if (originals.length > 0)
    return [
      {
        title: 'The target is the source. These objects exist already, with the uids in the backup',
        lines: idsOf(originals),
      },
    ];
  const missing = new Set(entries.filter(({ state }) => state === 'missing').map(({ item }) => item));
  const taken = entries.filter(({ state }) => state === 'taken');
  const isUnfinished = taken.some(({ live, item }) => markOn(live, item.object));
  const begun = entries.filter(({ state }) => state === 'created' || state === 'finished');
  const isNothingUnfinished = entries.every(({ state }) => state === 'finished' || state === 'reused');
  const advice = isUnfinished ? ', from a restore that is not finished. To finish it, add --resume' : '';
  return [
    {
      title: `These objects exist already${isResuming ? ', and this restore did not create them' : advice}`,
      lines: idsOf(taken),
    },
    {
      title: 'No restore is unfinished here. These objects exist already, and differ from the backup',
      lines: idsOf(isNothingUnfinished ? begun.filter(differsFromBackup) : []),
    },
    {
      title: 'These objects are being deleted in the target. Wait until they are gone',
      lines: idsOf(entries.filter(({ state, live }) => (state === 'reused' || state === 'created') && isEnding(live))),
    },
    {
      title: 'These objects have lost an owner since they were restored. Wait until the target has deleted them',
      lines: idsOf(begun.filter(({ item }) => item.owners.some((owner) => missing.has(owner)))),
    },
    {
      title: 'These were unpaused before everything exists. Pause them again',
      lines: idsOf(
        begun.filter(
          ({ item: { object }, live, state }) =>
            missing.size > 0 && state === 'created' && canPause(object) && !isPaused(live, object),
        ),
      ),
    },
  ];
}
