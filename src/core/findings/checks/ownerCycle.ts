import { loadedAmong } from '../../graph/link';
import type { KubeObject } from '../../kube/object';
import { lazy, sortedBy } from '../../util/collections';
import { components } from '../../util/components';
import { listed, say } from '../../util/prose';
import { ofMove } from '../context';
import type { Finding } from '../finding';
import { moveFixes } from '../fixes/bringAlong';

/** Cycles that touch nothing which is selected do the move no harm. */
export const ownerCycle = ofMove((move, context) => {
  const ownersOf = (object: KubeObject): KubeObject[] => loadedAmong(move.ownership.ownersOf(object));
  const unplaced = [...move.discovery.seen].filter((object) => !move.groups.has(object));
  return components(unplaced, ownersOf).flatMap((component) => {
    const members = new Set(component);
    const isCycle = component.some((object) => ownersOf(object).some((owner) => members.has(owner)));
    if (!isCycle || !component.some((object) => move.selected.has(object))) return [];
    const cycle = sortedBy(component, ({ id }) => id);
    const isBelowRoot = cycle.some((object) => move.selected.get(object)?.by === 'root');
    const outcome = isBelowRoot
      ? 'clusterctl v1.13 crashes on this; later versions skip it without a word.'
      : 'clusterctl skips it without a word.';
    // The walk cuts the link that closes the loop, so it should end at a member that has another owner to hang from.
    const hasOtherOwner = (object: KubeObject): boolean => ownersOf(object).some((owner) => move.groups.has(owner));
    const fixes = lazy(() =>
      moveFixes(
        sortedBy(cycle, (object) => String(hasOtherOwner(object))),
        move,
        context,
      ),
    );
    return cycle.flatMap((object): Finding[] => {
      const owners = ownersOf(object).filter((owner) => members.has(owner));
      const [owner] = owners;
      if (!owner) return [];
      return [
        {
          code: 'owner-cycle',
          severity: 'error',
          object,
          related: owners,
          chain: owners.map((one) => [one, object]),
          cause: `cycle ${cycle[0]?.id}`,
          title: cycle.length > 1 ? say`${listed(cycle, 3)} own each other` : say`${object} owns itself`,
          message: say`${object} is owned by ${owner}, and that chain of owners leads back to it, so it never gets a group. ${outcome}`,
          advice: say`Remove one of the ownerReferences in the cycle.`,
          fixes,
        },
      ];
    });
  });
});
