import { does } from '../../clusterctl/releases';
import { loadedAmong } from '../../graph/link';
import type { KubeObject } from '../../kube/object';
import { lazy, sortedBy } from '../../util/collections';
import { components } from '../../util/components';
import { listed, say } from '../../util/prose';
import { ofMove } from '../context';
import { type Finding, type Fix, findingOn } from '../finding';
import { moveFixes } from '../fixes/bringAlong';

/** Reports only cycles with a selected member, since the others do not affect the move. */
export const ownerCycle = ofMove((move, context) => {
  const ownersOf = (object: KubeObject): KubeObject[] => loadedAmong(move.ownership.ownersOf(object));
  // The fix cuts the last link of its walk, so members that have another owner to move with go last.
  const hasOtherOwner = (object: KubeObject): boolean => ownersOf(object).some((owner) => move.groups.has(owner));
  const cutting = (objects: readonly KubeObject[]): Fix[] =>
    moveFixes(
      sortedBy(objects, (object) => String(hasOtherOwner(object))),
      move,
      context,
    );
  const unplaced = move.discovery.seen.objects.filter((object) => !move.groups.has(object));
  return components(unplaced, ownersOf).flatMap((component) => {
    const members = new Set(component);
    const isCycle = component.some((object) => ownersOf(object).some((owner) => members.has(owner)));
    if (!isCycle || !component.some((object) => move.selected.has(object))) return [];
    const cycle = sortedBy(component, ({ id }) => id);
    const isBelowRoot = cycle.some((object) => move.selected.get(object)?.by === 'root');
    const kinds = [...new Set(cycle.map(({ groupKind }) => groupKind))].join();
    const own = lazy(() => cutting(cycle));
    // One fix serves every member of a cycle.
    const fixes = (objects: readonly KubeObject[]): Fix[] =>
      objects.every((one) => members.has(one)) ? own() : cutting(objects);
    return cycle.flatMap((object): Finding[] => {
      const owners = ownersOf(object).filter((owner) => members.has(owner));
      const [owner] = owners;
      if (!owner) return [];
      const { release } = move.discovery;
      const outcome =
        isBelowRoot && !release
          ? say`clusterctl v1.13.4 will crash on ${object}, and later releases skip it without a word.`
          : isBelowRoot && !does(release, 'survivesCycles')
            ? say`clusterctl ${release} will crash on ${object}.`
            : say`clusterctl will skip ${object} without a word.`;
      return [
        findingOn(object, 'owner-cycle', {
          related: owners,
          chain: owners.map((one) => [one, object]),
          cause: `cycle ${cycle[0]?.id}`,
          title: cycle.length > 1 ? say`${listed(cycle, 3)} own each other` : say`${object} owns itself`,
          pattern: { key: `cycle ${kinds}`, title: (subjects) => say`${subjects} are each in a cycle of owners` },
          message: say`${outcome} It is owned by ${owner}, and that chain of owners leads back to it, so it never gets a group.`,
          advice: say`Remove one of the ownerReferences in the cycle.`,
          fixes,
        }),
      ];
    });
  });
});
