import {
  CLUSTER_ROLE,
  CONFIG_MAP,
  CRD,
  ROLE,
  SECRET,
  SERVICE,
  SERVICE_ACCOUNT,
  WEBHOOK_CONFIGURATIONS,
} from '../../kube/kinds';
import type { ReferenceRule } from '../rule';

/** Where each kind that runs Pods keeps its Pod template. */
export const POD_TEMPLATES: ReadonlyMap<string, readonly string[]> = new Map([
  ['Pod', []],
  ['ReplicationController', ['spec', 'template']],
  ['Deployment.apps', ['spec', 'template']],
  ['StatefulSet.apps', ['spec', 'template']],
  ['DaemonSet.apps', ['spec', 'template']],
  ['ReplicaSet.apps', ['spec', 'template']],
  ['Job.batch', ['spec', 'template']],
  ['CronJob.batch', ['spec', 'jobTemplate', 'spec', 'template']],
]);

export const INGRESS = 'Ingress.networking.k8s.io';
export const CLAIM = 'PersistentVolumeClaim';
export const STORAGE_CLASS = 'StorageClass.storage.k8s.io';
export const BINDINGS = ['RoleBinding.rbac.authorization.k8s.io', 'ClusterRoleBinding.rbac.authorization.k8s.io'];

function podRules(kind: string, template: readonly string[]): ReferenceRule[] {
  const from = [kind];
  const pod = (...paths: string[]): string[] => paths.map((path) => [...template, 'spec', path].join('.'));
  const container = (...paths: string[]): string[] =>
    pod(...paths.flatMap((path) => [`containers[].${path}`, `initContainers[].${path}`]));
  // Admission refuses a Pod. A controller just keeps trying to create one.
  const ifAbsent = kind === 'Pod' ? 'fails' : 'waits';
  // Environment is read once, at start.
  const ifOptional = 'misbehaves';
  return [
    { from, paths: pod('serviceAccountName'), to: [SERVICE_ACCOUNT], ifAbsent },
    { from, paths: pod('priorityClassName'), to: ['PriorityClass.scheduling.k8s.io'], ifAbsent },
    { from, paths: pod('runtimeClassName'), to: ['RuntimeClass.node.k8s.io'], ifAbsent },
    { from, paths: pod('volumes[].configMap', 'volumes[].projected.sources[].configMap'), to: [CONFIG_MAP] },
    { from, paths: pod('volumes[].secret'), keys: { name: 'secretName' }, to: [SECRET] },
    { from, paths: pod('volumes[].projected.sources[].secret', 'imagePullSecrets[]'), to: [SECRET] },
    { from, paths: pod('volumes[].persistentVolumeClaim.claimName'), to: [CLAIM] },
    {
      from,
      paths: container('envFrom[].configMapRef', 'env[].valueFrom.configMapKeyRef'),
      to: [CONFIG_MAP],
      ifOptional,
    },
    { from, paths: container('envFrom[].secretRef', 'env[].valueFrom.secretKeyRef'), to: [SECRET], ifOptional },
  ];
}

export const KUBERNETES: readonly ReferenceRule[] = [
  ...[...POD_TEMPLATES].flatMap(([kind, template]) => podRules(kind, template)),
  { from: ['StatefulSet.apps'], paths: ['spec.serviceName'], to: [SERVICE], mayDangle: true },
  { from: ['StatefulSet.apps'], paths: ['spec.volumeClaimTemplates[].spec.storageClassName'], to: [STORAGE_CLASS] },
  { from: [CLAIM], paths: ['spec.storageClassName'], to: [STORAGE_CLASS] },
  { from: [CLAIM], paths: ['spec.volumeName'], to: ['PersistentVolume'] },
  {
    from: [SECRET],
    paths: ['metadata.annotations["kubernetes.io/service-account.name"]'],
    to: [SERVICE_ACCOUNT],
    ifAbsent: 'misbehaves',
  },
  { from: ['HorizontalPodAutoscaler.autoscaling'], paths: ['spec.scaleTargetRef'], to: [...POD_TEMPLATES.keys()] },
  { from: [INGRESS], paths: ['spec.ingressClassName'], to: ['IngressClass.networking.k8s.io'], ifAbsent: 'fails' },
  {
    from: [INGRESS],
    paths: ['spec.defaultBackend.service', 'spec.rules[].http.paths[].backend.service'],
    to: [SERVICE],
  },
  { from: [INGRESS], paths: ['spec.tls[].secretName'], to: [SECRET] },
  // A missing role fails only an applier without the `bind` verb, and GitOps tools normally have it.
  { from: BINDINGS, paths: ['roleRef'], to: [ROLE, CLUSTER_ROLE] },
  {
    from: BINDINGS,
    paths: ['subjects[]'],
    mayDangle: true,
    to: [SERVICE_ACCOUNT],
    when: { kind: SERVICE_ACCOUNT },
  },
  { from: WEBHOOK_CONFIGURATIONS, paths: ['webhooks[].clientConfig.service'], to: [SERVICE], ifAbsent: 'misbehaves' },
  { from: [CRD], paths: ['spec.conversion.webhook.clientConfig.service'], to: [SERVICE] },
  { from: ['APIService.apiregistration.k8s.io'], paths: ['spec.service'], to: [SERVICE] },
  {
    from: ['ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io'],
    paths: ['spec.policyName'],
    to: ['ValidatingAdmissionPolicy.admissionregistration.k8s.io'],
    ifAbsent: 'misbehaves',
  },
];
