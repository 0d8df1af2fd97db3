import { describeChain } from '../graph/chain';
import type { KubeObject } from '../kube/object';
import { type Prose, say } from '../util/prose';
import { appliedBase } from './applied';
import type { Strategy } from './assignment';
import { dependencyLevels, type Need } from './levels';
import { numberedLanes } from './numbered';

export const references: Strategy = {
  laneWord: 'level',
  verb: 'in order',
  excludedLane: 'Not applied',
  caveat: 'Each level needs only earlier ones. For what a tool really does, choose its preset.',
  assign(inventory, options) {
    const base = appliedBase(inventory, options);
    const { levels, needs, broken } = dependencyLevels(base.graph);
    const decisive = (object: KubeObject): Need | undefined =>
      needs.get(object)?.find(({ to }) => levels.get(to) === (levels.get(object) ?? 0) - 1);
    return {
      ...base,
      lanes: numberedLanes('Level', inventory.objects, levels),
      linksOf: (object) => [...(needs.get(object) ?? []), ...(broken.get(object) ?? [])],
      explain(object, lane): Prose[] {
        const need = decisive(object);
        const start = say`It is in ${{ strong: `level ${lane + 1}` }} because`;
        const cut = broken.get(object)?.[0];
        return [
          need
            ? say`${start} it needs ${need.to}, by ${{ code: need.evidence }}, and that is in level ${lane}.`
            : say`${start} it needs nothing ${cut ? 'earlier' : 'else'} in the input.`,
          ...(cut
            ? [
                say`It and ${cut.to} are in a cycle, which is broken at ${{ code: cut.evidence }}${cut.waits ? ': that reference merely waits' : ', although no order satisfies it'}.`,
              ]
            : []),
        ];
      },
      refuse: (object, from, to) =>
        to < from
          ? [
              say`It comes after what it needs, and this chain puts it in level ${from + 1}:`,
              describeChain(object, decisive),
            ]
          : [
              say`An object is always in the earliest level that its needs allow. To order freely, choose a single lane.`,
            ],
    };
  },
};
