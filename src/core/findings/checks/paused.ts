import { PAUSED_ANNOTATION, pausedByMove, wakingPatch } from '../../clusterctl/pausing';
import { listed, say } from '../../util/prose';
import { ofMove } from '../context';
import type { Finding } from '../finding';
import { fixOf, patchCommand } from '../fixes/commands';
import { addressOf, kubectlPatch } from '../fixes/kubectl';

/** A backup is saved paused, and a restore expects that. */
export const paused = ofMove(({ discovery, graph }) =>
  pausedByMove(discovery)
    .filter((object) => !discovery.inBackup(object) && Object.keys(wakingPatch(object)).length > 0)
    .map(
      (object): Finding => ({
        code: 'paused',
        severity: 'error',
        object,
        related: [],
        chain: [],
        cause: 'paused',
        title: say`clusterctl refuses to start while a Cluster or ClusterClass is paused`,
        message: say`clusterctl will refuse the whole move. ${object} is paused by ${{ code: wakingPatch(object).spec ? 'spec.paused' : PAUSED_ANNOTATION }}.`,
        fixes: (objects) => [
          fixOf(
            say`Unpause ${listed(objects, 3)}.`,
            objects.map((one) =>
              patchCommand(one, kubectlPatch(addressOf(one, graph), 'merge', wakingPatch(one)), wakingPatch(one)),
            ),
            [
              say`Find out why it is paused first. If an earlier move failed halfway, the target may be running it too.`,
            ],
          ),
        ],
      }),
    ),
);
