// Signs that a dump made by hand lacks something which the checks need.

import type { Assumption } from '../clusterctl/assumptions';
import { DUMP_COMMAND } from '../clusterctl/dump';
import type { Move } from '../clusterctl/move';
import { statusChecked, whatIsPending } from '../clusterctl/preflight';
import { wasListed } from '../graph/inventory';
import { CLUSTER, KUBEADM_CONTROL_PLANE, MACHINE, MACHINE_DEPLOYMENT, MACHINE_SET, SECRET } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { sortedBy } from '../util/collections';
import { valueAt } from '../util/json';
import { listed, say } from '../util/prose';
import { shellCommand } from '../util/shell';
import { isAutoCreated } from './autoCreated';
import { isAbsentBuiltIn, isUndumped, needsCa } from './causes';
import { type CheckContext, isFirm } from './context';

/** `live` are the objects that clusterctl sees, and that come from a running cluster. */
type Gap = (move: Move, live: readonly KubeObject[], context: CheckContext) => Assumption | undefined;

const SECRETS_COMMAND = 'kubectl get secrets -A -o yaml';

/** Each replica of these is a Machine. That is not so for a hosted control plane, or for every MachinePool. */
const MACHINE_OWNERS = [MACHINE_DEPLOYMENT, MACHINE_SET, KUBEADM_CONTROL_PLANE];

const noSecrets: Gap = ({ graph, discovery }) => {
  const secrets = graph.inventory.ofKind(SECRET);
  const lacksOwn =
    discovery.namespace !== '' &&
    discovery.seenOfKind(CLUSTER).length > 0 &&
    !secrets.some((secret) => graph.namespaceOf(secret) === discovery.namespace);
  if ((secrets.length > 0 && !lacksOwn) || wasListed(graph.inventory, SECRET)) return undefined;
  const where = secrets.length > 0 ? ` in namespace ${discovery.namespace}` : '';
  return {
    text: say`The input has no Secrets${where}, so it cannot show whether certificates and credentials move.`,
    command: SECRETS_COMMAND,
  };
};

const noCa: Gap = ({ discovery, graph }, _, context) => {
  const clusters = discovery
    .seenOfKind(CLUSTER)
    .filter((one) => context.isLive(one) && !one.isOnlyOnTarget && one.body.status && !whatIsPending(one))
    .filter((one) => needsCa(one, graph) && !graph.beside(one, SECRET, `${one.name}-ca`));
  if (clusters.length === 0) return undefined;
  const names = listed(
    sortedBy(clusters, ({ id }) => id),
    3,
  );
  return {
    text: say`The input lacks the Secret with the CA of ${names}, without which the target cannot manage the control plane. If the dump is partial, it may well move.`,
    command: SECRETS_COMMAND,
  };
};

const noReferredKinds: Gap = ({ graph }, live, { planned }) => {
  const references = graph.referencesAmong(
    live,
    (one) => !one.to && isFirm(one) && planned.has(one.from) && !isAutoCreated(one, graph, planned),
  );
  const kinds = new Set(references.map(({ address }) => address.groupKind));
  const absent = [...kinds].filter((kind) => kind !== SECRET && isAbsentBuiltIn(kind, graph)).sort();
  if (absent.length === 0) return undefined;
  return {
    text: say`Objects that move refer to kinds that the input has none of, so it cannot show what happens to those: ${listed(absent)}.`,
    command: shellCommand('kubectl', 'get', '-A', '-o', 'yaml', absent.join().toLowerCase()),
  };
};

const noOwnerKinds: Gap = (move, live) => {
  const kinds = new Set<string>();
  for (const object of live)
    for (const owner of move.graph.ownersOf(object))
      if (!owner.to && isUndumped(owner.reference.groupKind, move)) kinds.add(owner.reference.kind);
  if (kinds.size === 0) return undefined;
  return {
    text: say`Some owners are of kinds that the input has none of: ${listed([...kinds].sort())}. If the dump is partial, what they own may well move.`,
    command: DUMP_COMMAND,
  };
};

const hasMachines = ({ groupKind, body }: KubeObject): boolean =>
  MACHINE_OWNERS.includes(groupKind) &&
  Number(valueAt(body, 'status', 'replicas') ?? valueAt(body, 'spec', 'replicas')) > 0;

const noMachines: Gap = (move, live) => {
  if (!isUndumped(MACHINE, move) || !live.some(hasMachines)) return undefined;
  // `noOwnerKinds` names the Machines already.
  if (live.some(({ ownerReferences }) => ownerReferences.some(({ groupKind }) => groupKind === MACHINE)))
    return undefined;
  return {
    text: say`The input has no Machines, although its Clusters have replicas, so it cannot show whether they are provisioned or what they need.`,
    command: DUMP_COMMAND,
  };
};

const noStatus: Gap = (move) =>
  statusChecked(move).isStripped
    ? {
        text: say`No Cluster or Machine in the input has a status, so it cannot show whether they are provisioned, which clusterctl insists on.`,
        command: 'kubectl get clusters.cluster.x-k8s.io,machines.cluster.x-k8s.io -A -o yaml',
      }
    : undefined;

const GAPS: readonly Gap[] = [
  (...given) => noSecrets(...given) ?? noCa(...given),
  noReferredKinds,
  noOwnerKinds,
  noMachines,
  noStatus,
];

export function gapsInDump(context: CheckContext): Assumption[] {
  const { move } = context.assignment;
  const live = move ? move.discovery.seen.objects.filter((object) => context.isLive(object)) : [];
  return move && live.length > 0 ? GAPS.flatMap((gap) => gap(move, live, context) ?? []) : [];
}
