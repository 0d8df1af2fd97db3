// Velero drops each status unless it is asked not to: `determineRestoreStatus` in pkg/restore/restore.go.

import type { KubeObject } from '../../kube/object';
import type { StatusOnly } from '../../providers/format';
import { say } from '../../util/prose';
import type { Check, CheckContext } from '../context';
import { type Finding, findingOn } from '../finding';
import { isOnlyInStatus, unsavedStateOf } from './statusLost';

export const RESTORE_STATUS = 'velero.io/restore-status';

export const restoresStatus = ({ annotations }: KubeObject): boolean =>
  annotations[RESTORE_STATUS]?.toLowerCase() === 'true';

/** The status fields that no controller rebuilds, each with the result of losing it. */
function lossesOf(object: KubeObject, { graph }: CheckContext): StatusOnly[] {
  const { statusOnly, hostStatus: host } = graph.inventory.catalogue.of(object.groupKind);
  const losses = statusOnly.filter((one) => isOnlyInStatus(object, one));
  if (!host || unsavedStateOf(object, host) === undefined) return losses;
  return [...losses, { path: host.state, outcome: 'The target takes it for a new host, and may wipe it.' }];
}

/** Only a warning, since the Restore may ask for the status, and the backup cannot show that. */
export const unrestoredStatus: Check = (context) => {
  if (context.assignment.tool !== 'velero') return [];
  return context.planned.objects
    .filter((object) => !restoresStatus(object))
    .flatMap((object) =>
      lossesOf(object, context).map(
        ({ path, outcome }): Finding =>
          findingOn(object, 'status-lost', {
            severity: 'warning',
            cause: `unrestored ${object.groupKind} ${path}`,
            title: say`${object.kind} objects are restored without their ${{ code: path }}`,
            message: say`${outcome} Only ${{ code: path }} of ${object} holds this, and Velero drops the status.`,
            advice: say`Restore with ${{ code: `--status-include-resources ${context.resourceOf(object.groupKind)}` }}. Keep its controller stopped meanwhile, since Velero writes the status after the create.`,
          }),
      ),
    );
};
