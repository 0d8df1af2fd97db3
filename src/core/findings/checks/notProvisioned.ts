import { statusChecked, whatIsPending } from '../../clusterctl/preflight';
import { isBeingDeleted, isCluster } from '../../kube/object';
import { say } from '../../util/prose';
import { ofMove } from '../context';
import type { Finding } from '../finding';

export const notProvisioned = ofMove((move) => {
  const { objects, isStripped } = statusChecked(move);
  return (isStripped ? [] : objects).flatMap((object): Finding[] => {
    const pending = whatIsPending(object);
    if (!pending) return [];
    const isGoing = isBeingDeleted(object.body);
    return [
      {
        code: 'not-provisioned',
        severity: 'error',
        object,
        related: [],
        chain: [],
        cause: `unprovisioned ${object.kind}${isGoing ? ' going' : ''}`,
        title: say`clusterctl refuses to start while a ${object.kind} is still provisioning`,
        message: say`clusterctl will refuse the whole move. ${object} ${pending}. A dry run does not check this.`,
        advice: isGoing
          ? say`Wait until it is gone, and dump again.`
          : isCluster(object)
            ? say`Wait until it is provisioned, and dump again.`
            : say`Wait until it is provisioned, or delete it if it is stuck, so that it is replaced. Then dump again.`,
      },
    ];
  });
});
