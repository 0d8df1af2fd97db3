import type { Move } from '../../clusterctl/move';
import { claimantOf } from '../../clusterctl/preflight';
import { isSetAt, stepsOfRule } from '../../kube/fieldPath';
import type { KubeObject } from '../../kube/object';
import { withoutSecretValues } from '../../kube/redact';
import type { HostStatus, StatusOnly } from '../../providers/format';
import { textAt } from '../../util/json';
import { writeJson } from '../../util/jsonText';
import { listed, say } from '../../util/prose';
import { type CheckContext, ofMove } from '../context';
import { type Finding, findingOn } from '../finding';
import { type FixCommand, fixOf, patchCommand } from '../fixes/commands';
import { addressOf, kubectl } from '../fixes/kubectl';

/** Also pauses the host, since its controller removes the saved status from a host that still has a live one. */
function saveStatus(host: KubeObject, { pausedBy, savedIn }: HostStatus, { graph }: CheckContext): FixCommand {
  const address = addressOf(host, graph);
  const read = kubectl('get', address, '-o', 'jsonpath={.status}');
  const command = `${kubectl('annotate', address, '--overwrite', `${pausedBy}=`)} "${savedIn}=$(${read})"`;
  const status = writeJson(host.body.status ?? null);
  return patchCommand(host, command, {
    metadata: { annotations: { [pausedBy]: '', [savedIn]: status } },
  });
}

/** The host's state, if losing the status would lose that state and cause harm. */
export function unsavedStateOf(host: KubeObject, { state, safeStates, savedIn }: HostStatus): string | undefined {
  const now = textAt(withoutSecretValues(host), ...stepsOfRule(state));
  return safeStates.includes(now) || savedIn in host.annotations ? undefined : now;
}

export const isOnlyInStatus = ({ body }: KubeObject, { path, unless }: StatusOnly): boolean =>
  isSetAt(body, path) && !(unless && isSetAt(body, unless));

const hosts = ({ graph: { inventory }, groups }: Move, context: CheckContext): Finding[] =>
  inventory.groupKinds.flatMap((groupKind) => {
    const { hostStatus } = inventory.catalogue.of(groupKind);
    return hostStatus
      ? inventory
          .ofKind(groupKind)
          .flatMap((object) => (groups.has(object) ? unsaved(object, hostStatus, context) : []))
      : [];
  });

function unsaved(object: KubeObject, hostStatus: HostStatus, context: CheckContext): Finding[] {
  const { pausedBy } = hostStatus;
  const state = unsavedStateOf(object, hostStatus);
  const isClaimed = context.isLive(object) && claimantOf(object, hostStatus) !== undefined;
  if (state === undefined || isClaimed) return [];
  return [
    findingOn(object, 'status-lost', {
      cause: `host status ${object.groupKind}`,
      title: say`Hosts arrive without their status`,
      message: say`The target will take ${object} for a new host, and may wipe it. Only its status says that it is ${state}, and a move drops the status.`,
      fixes: (hosts) => [
        fixOf(
          say`Pause ${listed(hosts, 3)} and save the status in an annotation.`,
          hosts.map((host) => saveStatus(host, hostStatus, context)),
          [say`After the move, remove the annotation ${{ code: pausedBy }} in the target.`],
        ),
      ],
    }),
  ];
}

/** Reports the status fields that a provider's file lists under `statusOnly`. */
function listedState({ graph: { inventory }, groups }: Move): Finding[] {
  return inventory.groupKinds.flatMap((groupKind) =>
    inventory.catalogue.of(groupKind).statusOnly.flatMap(({ path, unless, outcome }) =>
      inventory
        .ofKind(groupKind)
        .filter((object) => groups.has(object) && isOnlyInStatus(object, { path, unless, outcome }))
        .map(
          (object): Finding =>
            findingOn(object, 'status-lost', {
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

/** A move drops every status. Most controllers rebuild theirs, and this check finds those that cannot. */
export const statusLost = ofMove((move, context) => [...hosts(move, context), ...listedState(move)]);
