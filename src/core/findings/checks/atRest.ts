import { isDeletedForMove } from '../../clusterctl/marks';
import { isPaused } from '../../clusterctl/pausing';
import { isBeingDeleted, isCluster, type KubeObject } from '../../kube/object';
import { say } from '../../util/prose';
import { clusterOf } from '../causes';
import { type CheckContext, ofMove } from '../context';
import { type Finding, findingOn } from '../finding';
import { availabilityOf, unrestOf } from '../unrest';

export function beingDeleted(object: KubeObject): Finding {
  return findingOn(object, 'not-restorable', {
    cause: 'being deleted',
    title: say`Objects are being deleted in the source`,
    message: say`${object} is being deleted, and the target would get it as a new object.`,
    advice: say`Wait until it is gone, and then move or back up again. If it was deleted by mistake, keep its Cluster paused, and carry it with ${{ code: '--ignore not-restorable' }}.`,
  });
}

function restless(object: KubeObject, context: CheckContext): Finding[] {
  const work = unrestOf(object, () => [object, clusterOf(object, context) ?? object].some(isPaused));
  if (!work) return [];
  const cluster = clusterOf(object, context) ?? object;
  return [
    findingOn(object, 'not-at-rest', {
      severity: 'warning',
      related: cluster === object ? [] : [cluster],
      cause: `restless ${cluster.id}`,
      title: say`${cluster} is not at rest`,
      pattern: { key: 'restless', subject: say`${cluster}`, title: (subjects) => say`${subjects} are not at rest` },
      message: say`A move would cut work in two that makes or destroys machines, and clusterctl does not check for that. ${object} ${work}.`,
      advice: say`Let that finish, and dump again. If nothing changes, either its controller is down, or it is held on purpose, as by an annotation that defers an upgrade.`,
    }),
  ];
}

function unavailable(cluster: KubeObject): Finding {
  return findingOn(cluster, 'unwell', {
    severity: 'note',
    cause: 'unwell before',
    title: say`Clusters are not Available before the move`,
    message: say`${cluster} is not Available now, so ${{ code: 'verify' }} cannot tell whether the move has harmed it.`,
  });
}

/** Backups are not checked: their status is that of a paused Cluster, and a restore does not carry it. */
export const atRest = ofMove((_, context) =>
  context.planned.objects.flatMap((object): Finding[] => {
    if (!context.isLive(object) || object.isOnlyOnTarget) return [];
    if (isBeingDeleted(object.body)) return isDeletedForMove(object) ? [] : [beingDeleted(object)];
    const findings = restless(object, context);
    return isCluster(object) && availabilityOf(object)?.holds === false ? [...findings, unavailable(object)] : findings;
  }),
);
