// Objects that somebody, usually a GitOps controller, has recreated in the source after a move deleted them.

import { clusterBoundBy } from '../clusterctl/bindings';
import { moveMarkOn } from '../clusterctl/marks';
import { pausePatch } from '../clusterctl/pausing';
import { isCertificate } from '../clusterctl/softOwners';
import { type Finding, type Fix, findingOn } from '../findings/finding';
import { folded, kubectl, kubectlPatch } from '../findings/fixes/kubectl';
import { CLUSTER } from '../kube/kinds';
import { isBuiltInGroup } from '../kube/knownKinds';
import type { KubeObject } from '../kube/object';
import { say } from '../util/prose';
import { commandFix, KUBECONFIGS_CAVEAT, onCluster } from './clusterCommands';
import { differs } from './difference';
import { type Interruption, isYounger } from './interruption';
import type { Sides } from './sides';

function removal(objects: readonly KubeObject[]): Fix[] {
  const clusters = objects.filter(({ groupKind }) => groupKind === CLUSTER);
  const ordered = [...objects.filter((one) => !clusters.includes(one)), ...clusters];
  const commands = [
    clusters.map((one) => kubectlPatch(one, 'merge', pausePatch(one, true))),
    ordered.map((one) => kubectl('delete', one, '--wait=false')),
    ordered
      .filter(({ group }) => !isBuiltInGroup(group))
      .map((one) => `${kubectlPatch(one, 'merge', { metadata: { finalizers: null } })} || true`),
  ];
  return [
    commandFix(
      say`Suspend whatever applies them to the source. Then delete them there, without their controllers.`,
      commands.flatMap(folded).map((command) => onCluster('source', command)),
      [
        say`Never delete them under a Cluster that is not paused: they can lead to the real machines.`,
        say`To finish the move and leave them where they are, add ${{ code: '--ignore recreated' }}.`,
        KUBECONFIGS_CAVEAT,
      ],
    ),
  ];
}

/** An equal Secret is harmless, and so is a binding, which a ClusterResourceSet makes even for a paused Cluster. */
export function recreated(object: KubeObject, sent: KubeObject, copy: KubeObject | undefined): Finding[] {
  if (clusterBoundBy(object)) return [];
  if (copy && isCertificate(object) && !moveMarkOn(copy)?.original && !isYounger(object, copy) && differs(sent, copy))
    return [
      findingOn(object, 'recreated', {
        cause: 'two certificates',
        title: say`The two clusters have different keys for one Cluster`,
        message: say`The source's ${object} differs from the target's, and nothing shows which of them was made anew.`,
        advice: say`Delete neither. Compare both with what the workload cluster uses, and put that one into the target.`,
      }),
    ];
  const isHarmless = isBuiltInGroup(object.group) && copy !== undefined && !differs(sent, copy);
  const danger =
    object.groupKind === CLUSTER
      ? "Unless it is paused, the source's controllers build a second cluster of that name, with a new CA."
      : isHarmless
        ? 'It stays in the source.'
        : 'Whatever made it may apply the Cluster again too.';
  return [
    findingOn(object, 'recreated', {
      severity: isHarmless ? 'warning' : 'error',
      cause: `recreated ${isHarmless}`,
      title: say`Somebody has made objects again in the source`,
      message: say`The source's ${object} is a new object, and not the one that was copied, so it never replaces the target's. ${danger}`,
      fixes: isHarmless ? undefined : removal,
    }),
  ];
}

export const recreatedIn = (interruption: Interruption, sides: Sides): Finding[] =>
  [...interruption.recreated].flatMap((object) => recreated(object, sides.sent(object), sides.copyOf(object)));
