import { isDeletedForMove, moveMarkOn } from '../../clusterctl/marks';
import type { Move } from '../../clusterctl/move';
import { PAUSED_ANNOTATION, pausedByMove, unpausePatch } from '../../clusterctl/pausing';
import { does } from '../../clusterctl/releases';
import { describeAddress } from '../../graph/directory';
import type { Reference } from '../../graph/reference';
import { CLUSTER, MACHINE, MACHINE_SET } from '../../kube/kinds';
import { isClusterApiGroup } from '../../kube/knownKinds';
import type { KubeObject } from '../../kube/object';
import { valueAt } from '../../util/json';
import type { Prose } from '../../util/prose';
import { listed, say } from '../../util/prose';
import { isAbsentBuiltIn, isUndumped } from '../causes';
import { type CheckContext, ofMove } from '../context';
import { type Finding, type Fix, findingOn } from '../finding';
import { fixOf, patchCommand } from '../fixes/commands';
import { addressOf, kubectlPatch } from '../fixes/kubectl';

/** Maps each kind that has replicas to the kind of its replicas. */
const REPLICATED: Partial<Record<string, string>> = {
  MachineDeployment: MACHINE_SET,
  MachineSet: MACHINE,
  KubeadmControlPlane: MACHINE,
};

const liveIn = ({ discovery }: Move, context: CheckContext): KubeObject[] =>
  context.byId().filter((object) => discovery.seen.has(object) && context.isLive(object));

/** References from Clusters and Machines to required parts that are not in the input. */
const absentParts = ({ graph }: Move, seen: readonly KubeObject[]): Reference[] =>
  seen
    .filter(({ groupKind }) => groupKind === CLUSTER || groupKind === MACHINE)
    .flatMap((object) => graph.referencesOf(object))
    .filter(
      ({ to, address, path }) =>
        !to &&
        /^spec\.(infrastructureRef|controlPlaneRef|bootstrap\.)/.test(path) &&
        !isAbsentBuiltIn(address.groupKind, graph),
    );

/** A missing part whose whole kind is absent. Either a move deleted them all, or the kind was not dumped. */
export function unshownIn(move: Move, context: CheckContext): Prose | undefined {
  const part = absentParts(move, liveIn(move, context)).find(({ address }) => isUndumped(address.groupKind, move));
  return (
    part &&
    say`${part.from} needs ${describeAddress(part.address)}, which either was not dumped or has been deleted by a move`
  );
}

/** Evidence that a move began deleting: a mark, a reference to something that is gone, or too few replicas. */
export function deletionIn(move: Move, context: CheckContext): Prose | undefined {
  const { discovery, graph } = move;
  const seen = liveIn(move, context);
  const marked = seen.find((object) => isDeletedForMove(object) || moveMarkOn(object)?.isDeleting);
  if (marked) return say`${marked} is marked for deletion by a move`;
  const gone = absentParts(move, seen).find(({ address }) => !isUndumped(address.groupKind, move));
  if (gone) return say`${gone.from} has lost its ${describeAddress(gone.address)}`;
  const isEmptied = (object: KubeObject): boolean => {
    const part = REPLICATED[object.kind];
    const wanted = Number(valueAt(object.body, 'spec', 'replicas') ?? 0);
    if (!part || !isClusterApiGroup(object.group) || isUndumped(part, { discovery, graph })) return false;
    return (
      context.ownedBy(object).filter(({ groupKind }) => groupKind === part).length <
      (part === MACHINE ? wanted : Math.sign(wanted))
    );
  };
  const emptied = seen.find(isEmptied);
  return emptied && say`${emptied} has lost some of its replicas`;
}

/** An older clusterctl clears `spec.paused` in the target, but leaves the paused annotation on a Cluster. */
function outcomeOfOlder(object: KubeObject, release: string): Prose {
  const staysPaused = object.groupKind === CLUSTER && PAUSED_ANNOTATION in object.annotations;
  return say`clusterctl ${release} will move ${object}, and ${staysPaused ? 'leave it paused' : 'unpause it'} in the target. Releases since v1.12 refuse, and so does ${{ code: 'moveorder move' }}.`;
}

/** Objects in a backup are skipped, because a backup is saved paused and a restore expects that. */
export const paused = ofMove((move, context) => {
  const { discovery, graph } = move;
  const objects = pausedByMove(discovery).filter(
    (object) => !discovery.inBackup(object) && Object.keys(unpausePatch(object)).length > 0,
  );
  const hasCluster = objects.some(({ groupKind }) => groupKind === CLUSTER);
  const deletion = hasCluster ? deletionIn(move, context) : undefined;
  const unshown = hasCluster && !deletion ? unshownIn(move, context) : undefined;
  const advice = deletion
    ? say`Leave it paused: ${deletion}, so a move seems to have stopped while deleting, and the controllers could destroy machines. Load a dump of the target too, to see how to go on.`
    : unshown &&
      say`Leave it paused until a dump shows that it is whole: ${unshown}. Make one with ${{ code: 'moveorder dump' }}.`;
  const { release } = discovery;
  const isRefused = does(release, 'refusesPaused');
  const unpause = (some: readonly KubeObject[]): Fix[] => [
    fixOf(
      say`Unpause ${listed(some, 3)}.`,
      some.map((one) =>
        patchCommand(one, kubectlPatch(addressOf(one, graph), 'merge', unpausePatch(one)), unpausePatch(one)),
      ),
      [
        say`Find out why it is paused first. If a move was interrupted, load a dump of its target too, which shows whether this is safe.`,
      ],
    ),
  ];
  return objects.map(
    (object): Finding =>
      findingOn(object, 'paused', {
        severity: isRefused || deletion ? 'error' : 'warning',
        cause: 'paused',
        title: isRefused
          ? say`clusterctl refuses to start while a Cluster or ClusterClass is paused`
          : say`clusterctl ${release} moves a Cluster or ClusterClass that is paused`,
        message: say`${isRefused ? 'clusterctl will refuse the whole move.' : outcomeOfOlder(object, release)} ${object} is paused by ${{ code: unpausePatch(object).spec ? 'spec.paused' : PAUSED_ANNOTATION }}.`,
        ...(advice ? { advice } : { fixes: unpause }),
      }),
  );
});
