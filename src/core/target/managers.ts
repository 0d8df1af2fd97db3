// What the target's GitOps tools will do to arriving objects, which keep their labels and annotations.

import { nameOf } from '../findings/checks/reapplied';
import { type Finding, type Fix, findingOn } from '../findings/finding';
import { commandFor, editsToStop, type Manager } from '../findings/fixes/handover';
import { type Managers, managersIn } from '../gitops/managers';
import { isBuiltInGroup } from '../kube/knownKinds';
import { isCluster, type KubeObject } from '../kube/object';
import { say } from '../util/prose';
import { commandFix, onCluster, TARGET_CAVEAT } from './clusterCommands';
import type { Sides } from './sides';

function suspension(one: Manager, managers: Managers, { context }: Sides): Fix[] {
  const commands = editsToStop(one, managers).stopping.map((edit) => commandFor(edit, context).command);
  return [
    commandFix(
      say`Suspend it in the target until the move is over.`,
      commands.map((command) => onCluster('target', command)),
      [say`Before you resume it, make sure that its source has every object that has its marks.`, TARGET_CAVEAT],
    ),
  ];
}

/** Before the move: a manager running in the target may create its own Cluster, unpause the copy, or prune it. */
export function managersAhead(sides: Sides): Finding[] {
  const managers = managersIn(sides.target);
  const arriving = sides.planned.filter(
    (one) => !isBuiltInGroup(one.group) && !sides.context.assignment.move?.kept.has(one),
  );
  return arriving.flatMap((object) =>
    managers.of(sides.sent(object)).flatMap((management) => {
      const { kind, manager, claim, isFormer } = management;
      if (!manager || managers.stanceOf(management).state === 'suspended') return [];
      const prunes = claim !== undefined && kind.prunesByMark?.(manager) === true;
      // Applying the parts of a paused Cluster does no harm.
      if (isFormer ? !prunes : !isCluster(object)) return [];
      const name = say`${kind.tool}'s ${manager.kind} ${manager.name}`;
      const harm = isFormer
        ? say`will delete ${object} as soon as it arrives, since it has that one's mark and is not in its source`
        : say`applies ${object} too. It may make one of its own, with a new CA, or unpause the copy before all its parts are there${prunes ? ', and it prunes what its source lacks' : ''}`;
      return findingOn(object, 'reapplied', {
        cause: `applied there ${manager.id}`,
        title: say`${name} is running in the target already`,
        message: say`In the target, ${name} ${harm}.`,
        fixes: () => suspension({ kind, manager }, managers, sides),
      });
    }),
  );
}

/** After the move: a Cluster that a manager applied in the source needs a manager in the target. */
export function unadopted(sides: Sides): Finding[] {
  const managers = managersIn(sides.target);
  const isAdopted = (copy: KubeObject): boolean =>
    managers.of(copy).some((one) => !one.isFormer && one.manager && managers.stanceOf(one).state !== 'suspended');
  return sides.planned.filter(isCluster).flatMap((object) => {
    const [before] = sides.context.managers.of(object).filter(({ isFormer }) => !isFormer);
    const copy = sides.copyOf(object);
    if (!before || !copy || isAdopted(copy)) return [];
    return findingOn(object, 'reapplied', {
      severity: 'note',
      cause: `unadopted ${before.kind.groupKind}`,
      title: say`${before.kind.tool} has not taken over in the target`,
      message: say`${nameOf(before)} applied ${object} in the source, and nothing in the target's dump applies it by itself.`,
      advice: say`To adopt it, ${before.kind.adoption}.`,
    });
  });
}
