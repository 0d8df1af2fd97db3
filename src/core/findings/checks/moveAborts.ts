import { CLUSTERCTL_LABEL } from '../../clusterctl/labels';
import type { Move } from '../../clusterctl/move';
import { PAUSED_KINDS } from '../../clusterctl/pausing';
import { describeAddress } from '../../graph/directory';
import { PROVIDER } from '../../kube/kinds';
import { isClusterApiGroup } from '../../kube/knownKinds';
import { type KubeObject, type OwnerReference, splitGroupKind } from '../../kube/object';
import { OPERATOR_KINDS } from '../../kube/providerRecords';
import { listed, say } from '../../util/prose';
import { stayOf } from '../causes';
import { type CheckContext, ofMove } from '../context';
import { type Finding, findingOn } from '../finding';
import { moveFixes } from '../fixes/bringAlong';
import { fixOf, labelCrdCommand, removeOwnersCommand } from '../fixes/commands';

function failedFetches({ discovery }: Move, context: CheckContext): Finding[] {
  return discovery.unfetched
    .filter(({ from }) => context.isLive(from))
    .map(({ from, address, path }) =>
      findingOn(from, 'move-aborts', {
        cause: `unfetched ${describeAddress(address)}`,
        title: say`clusterctl cannot fetch ${describeAddress(address)}`,
        pattern: {
          key: `unfetched ${address.groupKind} ${from.groupKind}`,
          subject: say`${describeAddress(address)}`,
          title: (subjects) => say`clusterctl cannot fetch ${subjects}`,
        },
        message: say`The move will abort before it starts, if the cluster lacks ${describeAddress(address)} as the input does. ${from} names it in ${{ code: path }}.`,
        advice: say`If the cluster has it, dump all namespaces with ${{ code: '-A' }}. Otherwise restore it.`,
      }),
    );
}

/** The owner exists, but its CRD lacks clusterctl's label. Other CRDs usually do too, so the fix labels them all. */
function unseenOwner(object: KubeObject, owner: KubeObject, context: CheckContext): Finding {
  const { inventory } = context.graph;
  const unlabelled = inventory.groupKinds.filter(
    (groupKind) =>
      isClusterApiGroup(splitGroupKind(groupKind).group) &&
      groupKind !== PROVIDER &&
      !OPERATOR_KINDS.includes(groupKind) &&
      context.assignment.move?.discovery.factsOf(groupKind).labels === 'unseen',
  );
  return findingOn(object, 'move-aborts', {
    related: [owner],
    cause: `dangling ${owner.groupKind}`,
    title: say`clusterctl does not see the kind ${owner.kind}, which aborts the move`,
    message: say`The move will abort, in a dry run too. ${object} is owned by ${owner}, whose CRD lacks the label ${{ code: CLUSTERCTL_LABEL }}.`,
    fixes: () => [
      fixOf(
        say`Label the CRDs of Cluster API's kinds, as ${{ code: 'clusterctl init' }} would have.`,
        unlabelled.sort().map((groupKind) => labelCrdCommand(groupKind, context)),
        [say`Label them in the target too, for the next move, and in whatever installs them.`],
      ),
    ],
  });
}

function danglingOwners({ discovery, graph }: Move, context: CheckContext): Finding[] {
  const { inventory } = graph;
  const dumpedKinds = PAUSED_KINDS.filter((kind) => inventory.ofKind(kind).length > 0 || inventory.crdOf(kind));
  const isDangling = ({ groupKind, uid }: OwnerReference): boolean => {
    if (!dumpedKinds.includes(groupKind)) return false;
    const owner = inventory.withUid(uid);
    return !(owner && (discovery.seen.has(owner) || discovery.spared.has(owner)));
  };
  const dangling = (object: KubeObject): number[] =>
    object.ownerReferences.flatMap((owner, index) => (isDangling(owner) ? index : []));
  return discovery.seen.objects.flatMap((object): Finding[] => {
    const owner = object.uid ? object.ownerReferences.find(isDangling) : undefined;
    if (!owner) return [];
    const loaded = inventory.withUid(owner.uid);
    if (loaded && discovery.factsOf(loaded.groupKind).labels === 'unseen')
      return [unseenOwner(object, loaded, context)];
    const state = loaded ? 'is outside this move' : 'is gone';
    return [
      findingOn(object, 'move-aborts', {
        cause: `dangling ${owner.uid}`,
        title: say`The owner ${owner.kind} ${owner.name} ${state}, which aborts the move`,
        pattern: {
          key: `dangling ${owner.groupKind} ${object.groupKind} ${state}`,
          title: (subjects) => say`The ${owner.kind} that owns each of ${subjects} ${state}, which aborts the move`,
        },
        message: say`The move will abort, in a dry run too. ${object} has an ownerReference to ${owner.kind} ${owner.name}, which clusterctl tries to read, and the one with that uid ${state}.`,
        fixes: (objects) => [
          fixOf(
            say`Remove that ownerReference from ${listed(objects, 3)}.`,
            objects.map((one) => removeOwnersCommand(one, dangling(one), context)),
            [say`If the object is a leftover, delete it instead.`],
          ),
        ],
      }),
    ];
  });
}

function skippedClusters(move: Move, context: CheckContext): Finding[] {
  return [...move.blocked.keys()]
    .filter(({ groupKind }) => PAUSED_KINDS.includes(groupKind))
    .map((object) =>
      findingOn(object, 'move-aborts', {
        cause: stayOf(object, move).cause,
        title: say`${object} is skipped, so the move fails at its last step`,
        message: say`The move will fail at its last step, and leave ${object} paused in the source. clusterctl pauses it, skips it, and then cannot unpause it in the target. A dry run does not show this.`,
        fixes: (objects) => moveFixes(objects, move, context),
      }),
    );
}

export const moveAborts = ofMove((move, context) =>
  [failedFetches, danglingOwners, skippedClusters].flatMap((check) => check(move, context)),
);
