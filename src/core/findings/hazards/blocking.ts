import type { Reference } from '../../graph/reference';
import { POD_TEMPLATES } from '../../graph/table/kubernetes';
import type { KubeObject } from '../../kube/object';
import { HELM_HOOK } from '../../lanes/annotations';
import type { StrategyName } from '../../lanes/options';
import { valueAt } from '../../util/json';
import { isFirm } from '../context';
import type { OrderRisk } from './hazard';

/** The references without which Argo CD's health check of the referrer never passes, besides those of Pods. */
const HEALTH_NEEDS: Readonly<Record<string, string>> = {
  PersistentVolumeClaim: 'spec.',
  'HorizontalPodAutoscaler.autoscaling': 'spec.scaleTargetRef',
  'APIService.apiregistration.k8s.io': 'spec.service',
  'Certificate.cert-manager.io': 'spec.issuerRef',
  'Issuer.cert-manager.io': 'spec.ca',
  'ClusterIssuer.cert-manager.io': 'spec.ca',
};

export const SYNC_STALLS =
  'Argo CD waits for it to be healthy before it goes on, and it never will be, so the sync stalls.';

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

/** A reference that merely waits is a risk where the tool waits for the referrer in turn. */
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
  if (lanes === 'argocd' && (holdsUpPods(reference) || (prefix && path.startsWith(prefix)))) {
    return { from, to, path, ...harm(SYNC_STALLS), onlyAcrossLanes: true };
  }
  return undefined;
}
