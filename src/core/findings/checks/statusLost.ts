import type { Move } from '../../clusterctl/move';
import { HOST_PAUSED_ANNOTATION, HOST_STATUS_ANNOTATION } from '../../clusterctl/preflight';
import { isSetAt } from '../../kube/fieldPath';
import { HOST } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import { textAt } from '../../util/json';
import { writeJson } from '../../util/jsonText';
import { listed, say } from '../../util/prose';
import { type CheckContext, ofMove } from '../context';
import type { Finding } from '../finding';
import { type FixCommand, fixOf, patchCommand } from '../fixes/commands';
import { addressOf, kubectl } from '../fixes/kubectl';

/** The spec alone leads a host back to these states, and the operator cleans no disk on the way. */
const STATES_OF_SPEC = ['', 'unmanaged', 'externally provisioned'];

/** The host is paused too, since its controller removes the copy from a host that still has a status. */
function saveStatus(host: KubeObject, { graph }: CheckContext): FixCommand {
  const address = addressOf(host, graph);
  const read = kubectl('get', address, '-o', 'jsonpath={.status}');
  const command = `${kubectl('annotate', address, '--overwrite', `${HOST_PAUSED_ANNOTATION}=`)} "${HOST_STATUS_ANNOTATION}=$(${read})"`;
  const status = writeJson(host.body.status ?? null);
  return patchCommand(host, command, {
    metadata: { annotations: { [HOST_PAUSED_ANNOTATION]: '', [HOST_STATUS_ANNOTATION]: status } },
  });
}

const hosts = ({ graph, groups }: Move, context: CheckContext): Finding[] =>
  graph.inventory.ofKind(HOST).flatMap((object): Finding[] => {
    const state = textAt(object.body, 'status', 'provisioning', 'state');
    // When a Cluster is paused, the Metal3 provider saves the status of the hosts that its machines hold.
    const isClaimed = context.isLive(object) && textAt(object.body, 'spec', 'consumerRef', 'kind') === 'Metal3Machine';
    if (
      !groups.has(object) ||
      STATES_OF_SPEC.includes(state) ||
      isClaimed ||
      HOST_STATUS_ANNOTATION in object.annotations
    )
      return [];
    return [
      {
        code: 'status-lost',
        severity: 'error',
        object,
        related: [],
        chain: [],
        cause: 'host status',
        title: say`Hosts arrive without their status`,
        message: say`The target will take ${object} for a new host, and may wipe it. Only its status says that it is ${state}, and a move drops the status.`,
        fixes: (hosts) => [
          fixOf(
            say`Pause ${listed(hosts, 3)} and save the status in an annotation.`,
            hosts.map((host) => saveStatus(host, context)),
            [say`After the move, remove the annotation ${{ code: HOST_PAUSED_ANNOTATION }} in the target.`],
          ),
        ],
      },
    ];
  });

/** What the providers' files say that only a status holds. */
function listedState({ graph: { inventory }, groups }: Move): Finding[] {
  return inventory.groupKinds.flatMap((groupKind) =>
    inventory.catalogue.of(groupKind).statusOnly.flatMap(({ path, unless, outcome }) =>
      inventory
        .ofKind(groupKind)
        .filter(
          (object) => groups.has(object) && isSetAt(object.body, path) && !(unless && isSetAt(object.body, unless)),
        )
        .map(
          (object): Finding => ({
            code: 'status-lost',
            severity: 'error',
            object,
            related: [],
            chain: [],
            cause: `status ${groupKind} ${path}`,
            title: say`${object.kind} objects arrive without their ${{ code: path }}`,
            message: say`${outcome} Only ${{ code: path }} of ${object} holds this, and a move drops the status.`,
            advice: unless
              ? say`Before the move, see that ${{ code: unless }} is set.`
              : say`Note that field before the move, and check the target against it afterwards.`,
          }),
        ),
    ),
  );
}

/** A move drops every status. Most controllers rebuild theirs, and these cannot. */
export const statusLost = ofMove((move, context) => [...hosts(move, context), ...listedState(move)]);
