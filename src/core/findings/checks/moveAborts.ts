import type { Move } from '../../clusterctl/move';
import { PAUSED_KINDS } from '../../clusterctl/pausing';
import { describeAddress } from '../../graph/directory';
import type { KubeObject } from '../../kube/object';
import { listed, say } from '../../util/prose';
import { causeOfStay } from '../causes';
import { type CheckContext, ofMove } from '../context';
import type { Finding } from '../finding';
import { moveFixes } from '../fixes/bringAlong';
import { fixOf, removeOwnersCommand } from '../fixes/commands';

const ABORTS = { code: 'move-aborts', severity: 'error', related: [], chain: [] } as const;

function failedFetches({ discovery }: Move, context: CheckContext): Finding[] {
  return discovery.unfetched
    .filter(({ from }) => context.isLive(from))
    .map(({ from, address, path }) => ({
      ...ABORTS,
      object: from,
      cause: `unfetched ${describeAddress(address)}`,
      title: say`clusterctl cannot fetch ${describeAddress(address)}`,
      message: say`${from} names ${describeAddress(address)} in ${{ code: path }}, and that is not in the input. If the cluster lacks it too, the move aborts before it starts.`,
      advice: say`If the cluster has it, dump all namespaces with ${{ code: '-A' }}. Otherwise restore it.`,
    }));
}

function danglingOwners({ discovery, graph }: Move, context: CheckContext): Finding[] {
  const dangling = (object: KubeObject): number[] =>
    object.ownerReferences.flatMap(({ groupKind, uid }, index) => {
      if (!PAUSED_KINDS.includes(groupKind)) return [];
      const owner = graph.inventory.withUid(uid);
      const wasDumped = graph.inventory.ofKind(groupKind).length > 0 || graph.inventory.crdOf(groupKind) !== undefined;
      return wasDumped && !(owner && discovery.seen.has(owner)) ? [index] : [];
    });
  return [...discovery.seen].flatMap((object): Finding[] => {
    const owner = object.uid ? object.ownerReferences[dangling(object)[0] ?? -1] : undefined;
    if (!owner) return [];
    const state = graph.inventory.withUid(owner.uid) ? 'is outside this move' : 'is gone';
    return [
      {
        ...ABORTS,
        object,
        cause: `dangling ${owner.uid}`,
        title: say`The owner ${owner.kind} ${owner.name} ${state}, which aborts the move`,
        message: say`${object} has an ownerReference to ${owner.kind} ${owner.name}, and the one with that uid ${state}. clusterctl tries to read it and aborts, in a dry run too.`,
        fixes: (objects) => [
          fixOf(
            say`Remove that ownerReference from ${listed(objects, 3)}.`,
            objects.map((one) => removeOwnersCommand(one, dangling(one), context)),
            [say`If the object is a leftover, delete it instead.`],
          ),
        ],
      },
    ];
  });
}

function skippedClusters(move: Move, context: CheckContext): Finding[] {
  return [...move.blocked.keys()]
    .filter(({ groupKind }) => PAUSED_KINDS.includes(groupKind))
    .map((object) => ({
      ...ABORTS,
      object,
      cause: causeOfStay(object, move),
      title: say`${object} is skipped, so the move fails at its last step`,
      message: say`clusterctl pauses ${object}, skips it, and then fails to unpause it in the target. That leaves it paused in the source. A dry run does not show this.`,
      fixes: (objects) => moveFixes(objects, move, context),
    }));
}

export const moveAborts = ofMove((move, context) =>
  [failedFetches, danglingOwners, skippedClusters].flatMap((check) => check(move, context)),
);
