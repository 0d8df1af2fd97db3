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
import { unknownAppliers } from './checks/reapplied';
import { type CheckContext, isFirm } from './context';
import { assumptionOfUnrendered } from './needsRendering';

/** Each replica of these is a Machine. That is not so for a hosted control plane, or for every MachinePool. */
const MACHINE_OWNERS = [MACHINE_DEPLOYMENT, MACHINE_SET, KUBEADM_CONTROL_PLANE];

/** The moving kinds that no provider's file or References file covers. */
export function unknownKindsOf({ assignment: { move }, graph: { inventory }, planned }: CheckContext): string[] {
  const isUnknown = (groupKind: string): boolean =>
    !inventory.catalogue.of(groupKind).basis && inventory.ofKind(groupKind).some((object) => planned.has(object));
  return move ? inventory.groupKinds.filter(isUnknown).sort() : [];
}

function blindSpots(context: CheckContext): Assumption[] {
  const kinds = unknownKindsOf(context);
  if (kinds.length === 0) return [];
  const text = say`Move Order does not know ${listed(
    kinds.map((code) => ({ code })),
    kinds.length,
  )}, so it can only infer what ${kinds.length > 1 ? 'these kinds need' : 'this kind needs'}. List ${kinds.length > 1 ? 'them' : 'it'} in a References file, with the fields that name other objects.`;
  return [{ text, control: { type: 'references', kinds } }];
}

/** What the checks cannot see. While there is any, the verdict is not clear. */
export const unknownsOf = (context: CheckContext): Assumption[] => [
  ...context.needsRendering.map(assumptionOfUnrendered),
  ...blindSpots(context),
  ...gapsInDump(context),
  ...unknownAppliers(context),
];

const hasMachines = ({ groupKind, body }: KubeObject): boolean =>
  MACHINE_OWNERS.includes(groupKind) &&
  Number(valueAt(body, 'status', 'replicas') ?? valueAt(body, 'spec', 'replicas')) > 0;

function runningWithoutCa({ discovery, graph }: Move, context: CheckContext): KubeObject[] {
  const clusters = discovery
    .seenOfKind(CLUSTER)
    .filter((one) => context.isLive(one) && !one.isOnlyOnTarget && one.body.status && !whatIsPending(one))
    .filter((one) => needsCa(one, graph) && !graph.beside(one, SECRET, `${one.name}-ca`));
  return sortedBy(clusters, ({ id }) => id);
}

function gapsInDump(context: CheckContext): Assumption[] {
  const { move } = context.assignment;
  const live = move ? move.discovery.seen.objects.filter((object) => context.isLive(object)) : [];
  if (!move || live.length === 0) return [];
  const unknowns: Assumption[] = [];
  const { graph, discovery } = move;
  const secrets = graph.inventory.ofKind(SECRET);
  const lacksOwn =
    discovery.namespace !== '' &&
    discovery.seenOfKind(CLUSTER).length > 0 &&
    !secrets.some((secret) => graph.namespaceOf(secret) === discovery.namespace);
  const withoutCa = runningWithoutCa(move, context);
  if ((secrets.length === 0 || lacksOwn) && !wasListed(graph.inventory, SECRET)) {
    const where = secrets.length > 0 ? ` in namespace ${discovery.namespace}` : '';
    unknowns.push({
      text: say`The input has no Secrets${where}, so it cannot show whether certificates and credentials move.`,
      command: 'kubectl get secrets -A -o yaml',
    });
  } else if (withoutCa.length > 0) {
    unknowns.push({
      text: say`The input lacks the Secret with the CA of ${listed(withoutCa, 3)}, without which the target cannot manage the control plane. If the dump is partial, it may well move.`,
      command: 'kubectl get secrets -A -o yaml',
    });
  }
  const named = new Set<string>();
  for (const object of live.filter((one) => context.planned.has(one))) {
    for (const one of graph.referencesOf(object)) {
      const { groupKind } = one.address;
      if (!named.has(groupKind) && isFirm(one) && !isAutoCreated(one, graph, context.planned)) named.add(groupKind);
    }
  }
  const absent = [...named].filter((kind) => kind !== SECRET && isAbsentBuiltIn(kind, graph)).sort();
  if (absent.length > 0) {
    unknowns.push({
      text: say`Objects that move refer to kinds that the input has none of, so it cannot show what happens to those: ${listed(absent)}.`,
      command: shellCommand('kubectl', 'get', '-A', '-o', 'yaml', absent.join().toLowerCase()),
    });
  }
  const undumped = new Set<string>();
  for (const { ownerReferences } of live) {
    for (const { groupKind, kind } of ownerReferences) if (isUndumped(groupKind, move)) undumped.add(kind);
  }
  if (undumped.size > 0) {
    unknowns.push({
      text: say`Some owners are of kinds that the input has none of: ${listed([...undumped].sort())}. If the dump is partial, what they own may well move.`,
      command: DUMP_COMMAND,
    });
  }
  if (!undumped.has('Machine') && isUndumped(MACHINE, move) && live.some(hasMachines)) {
    unknowns.push({
      text: say`The input has no Machines, although its Clusters have replicas, so it cannot show whether they are provisioned or what they need.`,
      command: DUMP_COMMAND,
    });
  }
  if (statusChecked(move).isStripped) {
    unknowns.push({
      text: say`No Cluster or Machine in the input has a status, so it cannot show whether they are provisioned, which clusterctl insists on.`,
      command: 'kubectl get clusters.cluster.x-k8s.io,machines.cluster.x-k8s.io -A -o yaml',
    });
  }
  return unknowns;
}
