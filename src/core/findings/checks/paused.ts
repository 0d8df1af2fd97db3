import { type Mapping, valueAt } from '../../manifest/json';
import { CLUSTER } from '../../manifest/kinds';
import type { KubeObject } from '../../manifest/object';
import { listed, say } from '../../manifest/prose';
import { ofMove } from '../context';
import type { Finding } from '../finding';
import { addressOf, kubectlPatch } from '../fixes/kubectl';
import { fixOf, patchStep } from '../fixes/steps';
import { PAUSED_KINDS } from './moveAborts';

export const PAUSED_ANNOTATION = 'cluster.x-k8s.io/paused';

/** The merge patch that unpauses it. Empty if it is not paused. */
function unpausing(object: KubeObject): Mapping {
  return {
    ...(object.groupKind === CLUSTER && valueAt(object.body, 'spec', 'paused') === true && { spec: { paused: null } }),
    ...(PAUSED_ANNOTATION in object.annotations && { metadata: { annotations: { [PAUSED_ANNOTATION]: null } } }),
  };
}

/** A backup is saved paused, and a restore expects that. */
export const paused = ofMove(({ discovery, graph }) =>
  PAUSED_KINDS.flatMap((groupKind) => discovery.seenOfKind(groupKind))
    .filter((object) => !discovery.inBackup(object) && Object.keys(unpausing(object)).length > 0)
    .map(
      (object): Finding => ({
        code: 'paused',
        severity: 'error',
        object,
        related: [],
        chain: [],
        cause: 'paused',
        title: say`clusterctl refuses to start while a Cluster or ClusterClass is paused`,
        message: say`${object} is paused by ${{ code: unpausing(object).spec ? 'spec.paused' : PAUSED_ANNOTATION }}, so clusterctl refuses the whole move.`,
        fixes: (objects) => [
          fixOf(
            say`Unpause ${listed(objects, 3)}.`,
            objects.map((one) =>
              patchStep(one, kubectlPatch(addressOf(one, graph), 'merge', unpausing(one)), unpausing(one)),
            ),
            [
              say`Find out why it is paused first. If an earlier move failed halfway, the target may be running it too.`,
            ],
          ),
        ],
      }),
    ),
);
