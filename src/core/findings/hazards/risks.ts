import { isPaused } from '../../clusterctl/pausing';
import type { Reference } from '../../graph/reference';
import { CLAIM, INGRESS, POD_TEMPLATES } from '../../graph/table/kubernetes';
import { CLUSTER, MACHINE, SECRET, WEBHOOK_CONFIGURATIONS } from '../../kube/kinds';
import { KNOWN_KINDS } from '../../kube/knownKinds';
import type { KubeObject } from '../../kube/object';
import { holdsValues } from '../../kube/redact';
import type { StrategyName } from '../../lanes/options';
import { isMapping, type Json, listAt, textAt, valueAt } from '../../util/json';
import { isAlwaysThere } from '../autoCreated';
import { clusterOf } from '../causes';
import type { CheckContext } from '../context';
import { deletionRisks } from '../deleting/risks';
import { applierOf } from './appliers';
import { awaitedJobRisks } from './awaitedJobs';
import { blockingRisk } from './blocking';
import { claimRisks } from './claims';
import { asDeclared } from './declared';
import { areAppliedApart, dryRunBatchOf } from './dryRunBatch';
import type { OrderRisk, Risk } from './hazard';
import { lateKindRisks } from './lateKinds';
import { readinessRisks } from './readiness';

type Harm = Pick<OrderRisk, 'severity' | 'outcome'>;

const error = (outcome: string): Harm => ({ severity: 'error', outcome });
const warning = (outcome: string): Harm => ({ severity: 'warning', outcome });

/** The API server accepts an Ingress without its class. What happens next is up to the controller. */
function ingressHarm(ingressClass: KubeObject): Harm {
  const controller = textAt(ingressClass.body, 'spec', 'controller');
  if (controller === 'ingress.k8s.aws/alb') return error("The AWS load balancer controller's webhook refuses it.");
  if (controller === 'k8s.io/ingress-nginx')
    return warning('ingress-nginx has been seen to ignore such an Ingress until it restarts.');
  return { severity: 'note', outcome: 'Most controllers catch up, but some refuse or ignore such an Ingress.' };
}

/** Whether some container leaves out a value that the LimitRange would fill in. */
function takesDefaults({ groupKind, body }: KubeObject, limitRange: KubeObject): boolean {
  const pod = valueAt(body, ...(POD_TEMPLATES.get(groupKind) ?? []), 'spec');
  const containers = [...listAt(pod, 'containers'), ...listAt(pod, 'initContainers')];
  const isLeftOut = (defaults: Json | undefined, ...fields: string[]): boolean =>
    Object.keys(isMapping(defaults) ? defaults : {}).some((resource) =>
      containers.some((one) => fields.every((field) => valueAt(one, 'resources', field, resource) === undefined)),
    );
  // A request that is left out takes the container's own limit before any default.
  return listAt(limitRange.body, 'spec', 'limits').some(
    (limit) =>
      isLeftOut(valueAt(limit, 'default'), 'limits') ||
      isLeftOut(valueAt(limit, 'defaultRequest'), 'requests', 'limits'),
  );
}

function harmOf(reference: Reference, to: KubeObject, isMove: boolean): Harm | undefined {
  const { from, ifAbsent, basis, optional, rule } = reference;
  if (to.groupKind === CLUSTER && isMove && !KNOWN_KINDS.has(from.groupKind)) {
    const outcome =
      'Until then its controller cannot see that the Cluster is paused, and may act on it or clean it up.';
    return { severity: basis === 'guessed' ? 'note' : 'warning', outcome };
  }
  if (ifAbsent === 'waits') return undefined;
  if (basis === 'definer')
    return error(
      `The API server refuses it, since that kind exists only once a controller has acted on the ${to.kind}.`,
    );
  if (ifAbsent === 'fails')
    return from.groupKind === INGRESS && basis === 'table' ? ingressHarm(to) : error('The API server refuses it.');
  // A move pauses the control plane, so it cannot generate keys.
  if (basis === 'certificates')
    return isMove ? undefined : warning('A control plane that finds no certificates makes new keys.');
  if (basis === 'limits') {
    return takesDefaults(from, to) && from.kind !== 'CronJob'
      ? warning('Its first Pods start without the default limits.')
      : undefined;
  }
  if (from.groupKind === CLAIM) return warning('Velero then fails to restore its data.');
  if (rule?.produces) {
    return holdsValues(to) ? warning('cert-manager finds no Secret and issues a new one.') : undefined;
  }
  if (optional)
    return from.kind === 'CronJob'
      ? undefined
      : warning('The reference is optional, so it starts without those values and does not pick them up later.');
  if (from.groupKind !== SECRET) return warning('Until then it has no effect.');
  return from.body.type === 'kubernetes.io/service-account-token'
    ? warning('Kubernetes deletes a token whose ServiceAccount does not exist.')
    : undefined;
}

/** If the tool does not wait, sorting the object that defines a kind first is not enough. */
function waitFor(from: KubeObject, to: KubeObject, { assignment, graph }: CheckContext): Partial<OrderRisk> {
  const { waitsFor, advice } = applierOf(assignment.tool);
  return waitsFor(to) ? {} : { needsWait: true, advice: advice(from, to, graph) };
}

function riskOf(reference: Reference, context: CheckContext, lanes: StrategyName): Risk | undefined {
  const { from, path, address, rule } = reference;
  const to = reference.to ?? (rule?.produces ? undefined : context.graph.producerOf(address));
  if (!to || to === from || !context.planned.has(to)) return undefined;
  // What is in an earlier group of a move is there in time under any order.
  const groups = context.assignment.move?.groups;
  if ((groups?.get(to) ?? 0) < (groups?.get(from) ?? 0) || isAlwaysThere(address, context.graph)) return undefined;
  if (reference.basis === 'definer' && lanes === 'flux' && areAppliedApart(from, to, context.graph)) return undefined;
  // A webhook without its backend harms only the objects that it intercepts, which `readinessRisks` covers.
  if (WEBHOOK_CONFIGURATIONS.includes(from.groupKind) && path.startsWith('webhooks')) return undefined;
  const harm = reference.to && harmOf(reference, to, lanes === 'move');
  if (!harm) return blockingRisk(reference, to, lanes);
  return {
    from,
    to,
    path,
    ...harm,
    ...(reference.basis === 'definer' && waitFor(from, to, context)),
    dryRunBatch: harm.severity === 'error' ? dryRunBatchOf(reference, to, lanes) : undefined,
  };
}

/** An unpaused Cluster is reconciled at once, and Velero may restore it before its Machines. */
function unpausedRisks(context: CheckContext): Risk[] {
  const machines = context.assignment.tool === 'velero' ? context.graph.inventory.ofKind(MACHINE) : [];
  return machines.flatMap((to) => {
    const from = clusterOf(to, context);
    if (!from || isPaused(from) || !context.planned.has(from) || !context.planned.has(to)) return [];
    const harm = warning(
      'It is not paused, so its controllers make new machines in place of those that are not back yet.',
    );
    return { from, to, path: 'spec.clusterName', ...harm };
  });
}

/** Every need between planned objects that some order would break. Finding them once leaves little to do per edit. */
export function risksOf(context: CheckContext, lanes: StrategyName): Risk[] {
  const { graph, planned, assignment } = context;
  // A move takes the finalizers off, so the order in which it deletes can do no harm.
  if (assignment.deletes) return assignment.move ? [] : deletionRisks(context);
  // A move gives each object its owners' new uids, and Velero takes the owners out.
  const sendsOwners = !assignment.move && assignment.tool !== 'velero';
  const risks: Risk[] = [];
  for (const from of planned.objects) {
    for (const reference of graph.referencesOf(from)) {
      const risk = riskOf(reference, context, lanes);
      if (risk) risks.push(risk);
    }
    for (const to of !sendsOwners || !from.uid ? [] : context.ownersOf(from)) {
      const harm = warning('The garbage collector deletes an object whose owner does not exist.');
      if (planned.has(to) && to !== from) risks.push({ from, to, path: 'metadata.ownerReferences', ...harm });
    }
  }
  const all = risks.concat(
    claimRisks(context, lanes),
    assignment.move
      ? []
      : [
          ...readinessRisks(context, lanes),
          ...lateKindRisks(context, lanes),
          ...awaitedJobRisks(context, lanes),
          ...unpausedRisks(context),
        ],
  );
  return assignment.waiting ? asDeclared(all, context) : all;
}
