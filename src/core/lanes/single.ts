import { appliedBase } from './applied';
import type { Strategy } from './assignment';

export const single: Strategy = {
  laneWord: 'lane',
  verb: 'in order',
  excludedLane: 'Not applied',
  caveat: 'One sorted sequence, with no waiting between objects.',
  assign: (inventory, options, tool) => ({
    ...appliedBase(inventory, options),
    tool,
    lanes: inventory.objects.length > 0 ? [{ name: 'All objects', members: inventory.objects }] : [],
    explain: () => [],
    refuse: () => [],
  }),
};
