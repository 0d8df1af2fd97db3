import type { Reference } from '../../graph/reference';
import { POD_TEMPLATES } from '../../graph/table/kubernetes';
import type { KubeObject } from '../../kube/object';
import { HELM_HOOK } from '../../lanes/annotations';
import type { StrategyName } from '../../lanes/options';
import { toolOf } from '../../lanes/tools';
import { valueAt } from '../../util/json';
import { isFirm, isStated } from '../context';
import { applierOf } from './appliers';
import type { OrderRisk } from './hazard';

/** By kind, the fields whose targets have to exist before the object is healthy. `holdsUpPods` covers workloads. */
const HEALTH_NEEDS: Readonly<Record<string, string>> = {
  PersistentVolumeClaim: 'spec.',
  'HorizontalPodAutoscaler.autoscaling': 'spec.scaleTargetRef',
  'APIService.apiregistration.k8s.io': 'spec.service',
  'Certificate.cert-manager.io': 'spec.issuerRef',
  'Issuer.cert-manager.io': 'spec.ca',
  'ClusterIssuer.cert-manager.io': 'spec.ca',
};

/** A resource of Config Connector is not ready until each one that it names is. */
const CONFIG_CONNECTOR = /\.cnrm\.cloud\.google\.com$/;

/** The kinds that a tool treats as done before they are ready. */
const NOT_AWAITED: Partial<Record<StrategyName, RegExp>> = {
  // converged_resource_factory.go
  kapp: /^(PersistentVolumeClaim|HorizontalPodAutoscaler|Certificate|(Cluster)?Issuer|ReplicaSet|ReplicationController)$/,
  // pkg/kstatus/status/core.go. A Job counts as soon as it has started.
  'cli-utils': /^(HorizontalPodAutoscaler|APIService|Job|ReplicationController)$/,
};

/** What happens if the object never becomes ready. Undefined if the tool does not wait for it. */
export function stallOf(object: KubeObject, lanes: StrategyName): string | undefined {
  const { stall, waitsFor } = applierOf(toolOf(lanes, ''));
  return waitsFor(object) === true && !NOT_AWAITED[lanes]?.test(object.kind) ? stall : undefined;
}

function holdsUpPods(reference: Reference): boolean {
  const { from, path } = reference;
  return (
    POD_TEMPLATES.has(from.groupKind) &&
    from.kind !== 'CronJob' &&
    valueAt(from.body, 'spec', 'replicas') !== 0 &&
    isFirm(reference) &&
    path !== 'spec.serviceName'
  );
}

/** An object that waits for a later one is harmless, unless the tool waits for that object first. */
export function blockingRisk(reference: Reference, to: KubeObject, lanes: StrategyName): OrderRisk | undefined {
  const { from, path } = reference;
  // The kubelet tries without a pull secret that is absent, which is enough for a public image.
  const harm = (outcome: string): Pick<OrderRisk, 'severity' | 'outcome'> =>
    path.includes('imagePullSecrets')
      ? { severity: 'warning', outcome: `${outcome} Public images are not affected.` }
      : { severity: 'error', outcome };
  // Of its hooks, Helm waits only for Jobs and Pods.
  if (
    lanes === 'helm' &&
    HELM_HOOK in from.annotations &&
    ['Job', 'Pod'].includes(from.kind) &&
    holdsUpPods(reference)
  ) {
    return {
      from,
      to,
      path,
      ...harm('Helm waits for the hook to finish, and it cannot start, so the install times out.'),
    };
  }
  if (
    lanes === 'helm' &&
    !reference.to &&
    to.kind === 'Job' &&
    !(HELM_HOOK in from.annotations) &&
    holdsUpPods(reference)
  ) {
    const outcome =
      'That Job makes what its Pods need, and with --wait Helm runs it only once they are ready, so the install times out.';
    return { from, to, path, severity: 'warning', outcome, onlyAcrossLanes: true };
  }
  const prefix = HEALTH_NEEDS[from.groupKind];
  const stall = stallOf(from, lanes);
  if (stall && (holdsUpPods(reference) || (prefix && path.startsWith(prefix)))) {
    return { from, to, path, ...harm(stall), onlyAcrossLanes: true };
  }
  // kapp ignores these conditions by default. The target is matched by name alone, so this is only a warning.
  const awaitsPeer = isStated(reference) && [from, to].every(({ group }) => CONFIG_CONNECTOR.test(group));
  if (stall && awaitsPeer && lanes === 'cli-utils')
    return { from, to, path, severity: 'warning', outcome: stall, onlyAcrossLanes: true };
  return undefined;
}
