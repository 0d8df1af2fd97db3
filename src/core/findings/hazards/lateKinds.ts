// Finds kinds whose CRD is not in the manifests, but is created later by a package or a controller.

import { POD_TEMPLATES } from '../../graph/table/kubernetes';
import { CLUSTER_ROLE, SERVICE_ACCOUNT } from '../../kube/kinds';
import { isBuiltInGroup } from '../../kube/knownKinds';
import type { KubeObject } from '../../kube/object';
import type { StrategyName } from '../../lanes/options';
import { append, groupBy, sortedBy } from '../../util/collections';
import { type Json, listAt, textAt } from '../../util/json';
import { say } from '../../util/prose';
import type { CheckContext } from '../context';
import { applierOf } from './appliers';
import { areAppliedApart, dryRunBatchOf } from './dryRunBatch';
import type { Risk } from './hazard';

/** Kinds that install a package, with the fields that may name it. */
export const INSTALLERS: ReadonlyMap<string, readonly string[]> = new Map([
  ['HelmRelease.helm.toolkit.fluxcd.io', ['spec.chart.spec.chart', 'spec.chartRef.name']],
  ['HelmChart.helm.cattle.io', ['spec.chart']],
  ['Application.argoproj.io', ['spec.source.chart']],
  ['Subscription.operators.coreos.com', ['spec.name']],
]);

/** Packages whose API group cannot be guessed from their name. */
const GROUPS_BY_PACKAGE: Readonly<Record<string, string>> = {
  'kube-prometheus-stack': 'monitoring.coreos.com',
  prometheus: 'monitoring.coreos.com',
  'cloudnative-pg': 'postgresql.cnpg.io',
  'rook-ceph': 'ceph.rook.io',
  'sealed-secrets': 'bitnami.com',
  'strimzi-kafka': 'kafka.strimzi.io',
  'victoria-metrics': 'operator.victoriametrics.com',
  'victoria-metrics-k8s-stack': 'operator.victoriametrics.com',
};

function packageOf({ groupKind, body }: KubeObject): string {
  const names = (INSTALLERS.get(groupKind) ?? []).map((path) => textAt(body, ...path.split('.')));
  return (names.find(Boolean) ?? '').replace(/^.*\//, '').replace(/-(operator|controller|crds?)$/, '');
}

/** The installers, keyed by the API group that they bring or by one word of it. */
function installersByWord({ graph, planned }: CheckContext): Map<string, KubeObject[]> {
  const installers = [...INSTALLERS.keys()]
    .flatMap((kind) => graph.inventory.ofKind(kind))
    .filter((one) => planned.has(one));
  return groupBy(
    sortedBy(installers, ({ id }) => id),
    (one) => (Object.hasOwn(GROUPS_BY_PACKAGE, packageOf(one)) && GROUPS_BY_PACKAGE[packageOf(one)]) || packageOf(one),
  );
}

/** The workloads that may create CRDs, by each group that their roles name. */
function registrarsByGroup({ graph, planned }: CheckContext): Map<string, KubeObject[]> {
  const targetsOf = (object: KubeObject, groupKind: string): KubeObject[] =>
    graph.referencesOf(object).flatMap(({ to }) => (to?.groupKind === groupKind ? to : []));
  const rules = new Map<KubeObject, Json>();
  for (const binding of graph.inventory.ofKind('ClusterRoleBinding.rbac.authorization.k8s.io'))
    for (const account of targetsOf(binding, SERVICE_ACCOUNT))
      rules.set(account, [
        ...listAt(rules.get(account)),
        ...targetsOf(binding, CLUSTER_ROLE).flatMap(({ body }) => listAt(body, 'rules')),
      ]);
  const makesCrds = (rule: Json): boolean =>
    listAt(rule, 'resources').includes('customresourcedefinitions') &&
    listAt(rule, 'verbs').some((verb) => verb === 'create' || verb === '*');
  const registrars = new Map<string, KubeObject[]>();
  const workloads = rules.size > 0 ? planned.objects.filter(({ groupKind }) => POD_TEMPLATES.has(groupKind)) : [];
  for (const workload of sortedBy(workloads, ({ id }) => id)) {
    const own = targetsOf(workload, SERVICE_ACCOUNT).flatMap((account) => listAt(rules.get(account)));
    if (!own.some(makesCrds)) continue;
    // Operators also manage foreign kinds. A group is the operator's own if it has its name or writes its status.
    const isOwn = (rule: Json, group: string): boolean =>
      group.split('.').some((word) => workload.name.split('-').includes(word)) ||
      listAt(rule, 'resources').some((resource) => String(resource).endsWith('/status'));
    for (const group of new Set(
      own.flatMap((rule) =>
        listAt(rule, 'apiGroups')
          .map(String)
          .filter((one) => isOwn(rule, one)),
      ),
    ))
      append(registrars, group, workload);
  }
  return registrars;
}

const folderOf = ({ file }: KubeObject): string => file.replace(/[^/\\]*$/, '');

/** Files in different folders are seldom applied together. */
const mayBring = (source: KubeObject, object: KubeObject): boolean =>
  source.group !== object.group && folderOf(source) === folderOf(object);

/** Finds the planned object whose package seems to bring an object's kind, and its controller. */
export function installerFinder(context: CheckContext): (object: KubeObject) => KubeObject | undefined {
  const installers = installersByWord(context);
  return (object) =>
    [object.group, ...object.group.split('.').slice(0, -1)]
      .flatMap((word) => installers.get(word) ?? [])
      .find((one) => mayBring(one, object));
}

/** Coming after the object that defines the kind is not enough, unless the tool waits in between. */
function waitRisk(from: KubeObject, to: KubeObject, isSure: boolean, context: CheckContext, lanes: StrategyName): Risk {
  const { waitsFor, severity, outcome, advice } = applierOf(context.assignment.tool);
  const dryRunBatch = dryRunBatchOf({ from, basis: 'definer' }, to, lanes);
  return {
    from,
    judge(places) {
      const lanesAhead = places.laneOf(from) - places.laneOf(to);
      const isReported =
        places.stepOf(from) < places.stepOf(to) || dryRunBatch?.spansLanes || (dryRunBatch && lanesAhead === 0);
      const waits = waitsFor(to) || to.kind === 'Job';
      if (isReported || (lanesAhead > 0 && waits)) return undefined;
      return {
        severity: !isSure && severity === 'error' ? 'warning' : severity,
        cause: `not defined ${to.id}`,
        related: [to],
        title: say`Objects are created before ${to} has defined their kind`,
        message: () =>
          say`${from} is refused until its kind exists, which ${to} ${isSure ? 'has' : 'seems to have'} a controller define. ${outcome}`,
        advice: () => advice(from, to, context.graph),
      };
    },
  };
}

export function lateKindRisks(context: CheckContext, lanes: StrategyName): Risk[] {
  const { graph, planned, assignment } = context;
  const kinds = graph.inventory.groupKinds.filter((groupKind) => !graph.inventory.crdOf(groupKind));
  const custom = kinds
    .flatMap((groupKind) => graph.inventory.ofKind(groupKind))
    .filter((one) => planned.has(one) && !one.uid && !isBuiltInGroup(one.group));
  if (custom.length === 0) return [];
  const [installerOf, registrars] = [installerFinder(context), registrarsByGroup(context)];
  return custom.flatMap((from): Risk[] => {
    const sure = graph.referencesOf(from).find(({ basis }) => basis === 'definer')?.to;
    const likely = installerOf(from) ?? registrars.get(from.group)?.find((one) => mayBring(one, from));
    const to = sure ?? likely;
    if (!to || !planned.has(to) || (lanes === 'flux' && areAppliedApart(from, to, graph))) return [];
    const waiting = assignment.tool ? [waitRisk(from, to, sure !== undefined, context, lanes)] : [];
    if (sure || !assignment.tool) return waiting;
    return [
      ...waiting,
      {
        from,
        to,
        path: 'kind',
        severity: 'warning',
        outcome: `No CRD in the input defines that kind, and the ${to.kind} seems to bring it. It is refused unless the cluster has that CRD already, in which case load it too.`,
        dryRunBatch: dryRunBatchOf({ from, basis: 'definer' }, to, lanes),
        advice: applierOf(assignment.tool).advice(from, to, graph),
        needsWait: true,
      },
    ];
  });
}
