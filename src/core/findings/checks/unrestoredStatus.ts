// Velero drops each status unless it is asked not to: `determineRestoreStatus` in pkg/restore/restore.go.

import { isSetAt, stepsOfRule } from '../../kube/fieldPath';
import type { KubeObject } from '../../kube/object';
import { textAt } from '../../util/json';
import { say } from '../../util/prose';
import type { Check, CheckContext } from '../context';
import type { Finding } from '../finding';

export const RESTORE_STATUS = 'velero.io/restore-status';

/** Each field of its status that no controller rebuilds, with what follows from its loss. */
function lossesOf(
  { groupKind, body, annotations }: KubeObject,
  { graph }: CheckContext,
): { path: string; outcome: string }[] {
  const { statusOnly, hostStatus: host } = graph.inventory.catalogue.of(groupKind);
  const losses = statusOnly.filter(({ path, unless }) => isSetAt(body, path) && !(unless && isSetAt(body, unless)));
  if (!host || host.savedIn in annotations || host.safeStates.includes(textAt(body, ...stepsOfRule(host.state))))
    return losses;
  return [...losses, { path: host.state, outcome: 'The target takes it for a new host, and may wipe it.' }];
}

/** A warning, since the Restore that could ask for the status is not in the backup. */
export const unrestoredStatus: Check = (context) => {
  if (context.assignment.tool !== 'velero') return [];
  return context.planned.objects
    .filter(({ annotations }) => annotations[RESTORE_STATUS]?.toLowerCase() !== 'true')
    .flatMap((object) =>
      lossesOf(object, context).map(
        ({ path, outcome }): Finding => ({
          code: 'status-lost',
          severity: 'warning',
          object,
          related: [],
          chain: [],
          cause: `unrestored ${object.groupKind} ${path}`,
          title: say`${object.kind} objects are restored without their ${{ code: path }}`,
          message: say`${outcome} Only ${{ code: path }} of ${object} holds this, and Velero drops the status.`,
          advice: say`Restore with ${{ code: `--status-include-resources ${context.resourceOf(object.groupKind)}` }}. Keep its controller stopped meanwhile, since Velero writes the status after the create.`,
        }),
      ),
    );
};
