// Checks after a move that what was healthy in the source is healthy in the target.

import type { Assumption } from '../clusterctl/assumptions';
import { isPaused } from '../clusterctl/pausing';
import { clusterOf } from '../findings/causes';
import { type Finding, findingOn } from '../findings/finding';
import { availabilityOf, unrestOf } from '../findings/unrest';
import { conditionsOf } from '../kube/conditions';
import { MACHINE } from '../kube/kinds';
import { isClusterApiGroup } from '../kube/knownKinds';
import { isCluster, type KubeObject } from '../kube/object';
import { textAt } from '../util/json';
import { listed, say } from '../util/prose';
import type { Sides } from './sides';

const NODE_CONDITIONS = ['NodeReady', 'NodeHealthy'];

export const hasNode = ({ body }: KubeObject): boolean => textAt(body, 'status', 'nodeRef', 'name') !== '';

/** How the copy is less healthy than the original, as the rest of a sentence. */
export function declineOf(object: KubeObject, copy: KubeObject): string | undefined {
  // In v1beta1, Ready means as much as Available only on a Cluster.
  const canTell = isCluster(object) || (isClusterApiGroup(object.group) && conditionsOf(object).has('Available'));
  const was = canTell && object.groupKind !== MACHINE ? availabilityOf(object) : undefined;
  if (was?.holds && !availabilityOf(copy, was.type)?.holds)
    return `was ${was.type} in the source, and in the target it is not`;
  if (object.groupKind !== MACHINE || !hasNode(object)) return undefined;
  if (!hasNode(copy)) return 'had a node in the source, and has none in the target';
  const [before, now] = [conditionsOf(object), conditionsOf(copy)];
  const lost = NODE_CONDITIONS.find((type) => before.get(type) === 'True' && (now.get(type) ?? 'True') !== 'True');
  return lost && `was ${lost} in the source, and in the target it is not`;
}

function findingsOn(object: KubeObject, copy: KubeObject, cluster: KubeObject): Finding[] {
  const about = (key: string, one: string, many: string): Pick<Finding, 'cause' | 'title' | 'pattern'> => ({
    cause: `${key} ${cluster.id}`,
    title: say`${cluster} ${one}`,
    pattern: { key, subject: say`${cluster}`, title: (subjects) => say`${subjects} ${many}` },
  });
  const decline = declineOf(object, copy);
  if (decline)
    return [
      findingOn(object, 'unwell', {
        ...about('unwell', 'is not well in the target', 'are not well in the target'),
        message: say`${object} ${decline}.`,
        advice: say`Keep the source until this is settled. The controllers need a few minutes after a move, so dump the target again. If it lasts, see that they run, have their credentials, and can reach the workload cluster.`,
      }),
    ];
  const work = unrestOf(copy, () => false);
  if (!work || unrestOf(object, () => true)) return [];
  return [
    findingOn(object, 'not-at-rest', {
      ...about('restless', 'is not at rest in the target', 'are not at rest in the target'),
      severity: 'warning',
      message: say`${object} was at rest in the source. In the target it ${work}.`,
      advice: say`Dump the target again in a few minutes. If Machines are being replaced, find out which default or template differs.`,
    }),
  ];
}

export function healthOf(
  arrived: readonly { object: KubeObject; copy: KubeObject }[],
  sides: Sides,
): { findings: Finding[]; assumptions: Assumption[] } {
  // A paused Cluster has its own finding, and no controller has seen one without a status.
  const running = arrived.filter(({ object, copy }) => isCluster(object) && !isPaused(copy));
  const untouched = running.filter(({ copy }) => !copy.body.status).map(({ object }) => object);
  const judged = new Set(running.filter(({ copy }) => copy.body.status).map(({ object }) => object));
  const findings = arrived.flatMap(({ object, copy }) => {
    const cluster = clusterOf(object, sides.context);
    return cluster && judged.has(cluster) ? findingsOn(object, copy, cluster) : [];
  });
  const text = say`The target has no status for ${listed(untouched, 3)}, so it cannot show that its controllers have taken over. Keep the source, see that they run, and dump the target again.`;
  return { findings, assumptions: untouched.length > 0 ? [{ text }] : [] };
}
