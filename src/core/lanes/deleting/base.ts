import type { Inventory } from '../../graph/inventory';
import type { KubeObject } from '../../kube/object';
import { appliedBase, divided } from '../applied';
import type { Assignment, Exclusion, Strategy } from '../assignment';
import type { LaneOptions } from '../options';
import type { ToolName } from '../tools';

export const DELETING = { verb: 'deleted', excludedLane: 'Not deleted' };

/** The common part of the strategies that delete what a tool has applied. */
export const deletingBase = (
  inventory: Inventory,
  options: LaneOptions,
): ReturnType<typeof appliedBase> & Pick<Assignment, 'deletes'> => ({
  ...appliedBase(inventory, options),
  deletes: true,
});

interface Sequential {
  keeps(object: KubeObject): Exclusion | undefined;
  explain: Assignment['explain'];
}

/** For a tool that deletes in one sequence. */
export function inOneLane(
  tool: ToolName | undefined,
  caveat: string,
  read: (inventory: Inventory) => Sequential = () => ({ keeps: () => undefined, explain: () => [] }),
): Strategy {
  return {
    ...DELETING,
    laneWord: 'lane',
    caveat,
    assign(inventory, options) {
      const { keeps, explain } = read(inventory);
      const { members, excluded } = divided(inventory.objects, keeps);
      return {
        ...deletingBase(inventory, options),
        tool,
        lanes: members.length > 0 ? [{ name: 'All objects', members }] : [],
        excluded,
        explain,
        refuse: () => [],
      };
    },
  };
}

/** How many of the planned objects are hooks that are run, and not deleted. */
export function hooksRun({ lanes }: Assignment): number {
  const hooks = new Set(lanes.flatMap(({ creates, members }) => (creates ? members : [])));
  if (hooks.size === 0) return 0;
  for (const { creates, members } of lanes) if (!creates) for (const one of members) hooks.delete(one);
  return hooks.size;
}
