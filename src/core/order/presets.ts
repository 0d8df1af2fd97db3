import { splitGroupKind } from '../kube/object';
import type { FullOrder } from './kindOrder';
import type { Selector } from './selector';

export const PRESET_NAMES = [
  'clusterctl',
  'clusterctl-secrets',
  'flux',
  'flux-2023',
  'helm',
  'argocd',
  'kustomize',
  'tilt',
  'velero',
] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

export interface Preset extends Omit<FullOrder, 'name'> {
  title: string;
  /** The upstream version that the lists follow. */
  follows: string;
  lanes: 'move' | 'single' | 'flux' | 'helm' | 'argocd';
}

const kinds = (words: string): Selector[] => words.split(/\s+/).map((kind) => ({ kind }));
const groupKinds = (words: string): Selector[] => words.split(/\s+/).map(splitGroupKind);

const WEBHOOKS = kinds('MutatingWebhookConfiguration ValidatingWebhookConfiguration');

export const PRESETS: Readonly<Record<PresetName, Preset>> = {
  clusterctl: {
    title: 'clusterctl proposal',
    follows: 'a proposal to Cluster API of April 2025; no clusterctl release orders a group',
    lanes: 'move',
    tieBreak: 'clusterctl',
    first: [{ group: '', version: 'v1' }, ...kinds('Cluster ClusterClass')],
    last: [],
  },
  'clusterctl-secrets': {
    title: 'clusterctl proposal, Secrets first',
    follows:
      'a variant of the proposal to Cluster API, for Secrets and ConfigMaps; no clusterctl release orders a group',
    lanes: 'move',
    tieBreak: 'clusterctl',
    first: kinds('Secret ConfigMap Cluster ClusterClass'),
    last: [],
  },
  flux: {
    title: 'Flux',
    follows: 'fluxcd/pkg ssa v0.50.0 to v0.77.0',
    lanes: 'flux',
    tieBreak: 'flux',
    first: kinds(`CustomResourceDefinition Namespace ClusterRole ClusterClass RuntimeClass PriorityClass StorageClass
    VolumeSnapshotClass IngressClass GatewayClass ClusterRoleBinding ResourceQuota ServiceAccount Role
    RoleBinding ConfigMap Secret Service LimitRange Deployment StatefulSet CronJob PodDisruptionBudget`),
    last: WEBHOOKS,
  },
  'flux-2023': {
    title: 'Flux before July 2025',
    follows: 'fluxcd/pkg ssa v0.34.0',
    lanes: 'single',
    tieBreak: 'flux',
    first:
      kinds(`CustomResourceDefinition Namespace ClusterClass RuntimeClass PriorityClass StorageClass VolumeSnapshotClass
    IngressClass GatewayClass ResourceQuota ServiceAccount Role ClusterRole RoleBinding ClusterRoleBinding
    ConfigMap Secret Service LimitRange Deployment StatefulSet CronJob PodDisruptionBudget`),
    last: WEBHOOKS,
  },
  helm: {
    title: 'Helm',
    follows: 'Helm v4.2.0',
    lanes: 'helm',
    tieBreak: 'helm',
    first: kinds(`PriorityClass Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy PodDisruptionBudget
    ServiceAccount Secret SecretList ConfigMap StorageClass PersistentVolume PersistentVolumeClaim
    CustomResourceDefinition ClusterRole ClusterRoleList ClusterRoleBinding ClusterRoleBindingList Role RoleList
    RoleBinding RoleBindingList Service DaemonSet Pod ReplicationController ReplicaSet Deployment
    HorizontalPodAutoscaler StatefulSet Job CronJob IngressClass Ingress APIService MutatingWebhookConfiguration
    ValidatingWebhookConfiguration`),
    last: [],
  },
  argocd: {
    title: 'Argo CD',
    follows: 'Argo CD 37ee0097, August 2026',
    lanes: 'argocd',
    tieBreak: 'argocd',
    first:
      kinds(`Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy PodDisruptionBudget ServiceAccount Secret
    SecretList ConfigMap StorageClass PersistentVolume PersistentVolumeClaim CustomResourceDefinition
    ClusterRole ClusterRoleList ClusterRoleBinding ClusterRoleBindingList Role RoleList RoleBinding
    RoleBindingList Service DaemonSet Pod ReplicationController ReplicaSet Deployment HorizontalPodAutoscaler
    StatefulSet Job CronJob IngressClass Ingress APIService`),
    last: [],
  },
  kustomize: {
    title: 'Kustomize',
    follows: 'Kustomize v5.8.1, legacy order',
    lanes: 'single',
    tieBreak: 'kustomize',
    first: kinds(`Namespace ResourceQuota StorageClass CustomResourceDefinition ServiceAccount PodSecurityPolicy Role
    ClusterRole RoleBinding ClusterRoleBinding ConfigMap Secret Endpoints Service LimitRange PriorityClass
    PersistentVolume PersistentVolumeClaim Deployment StatefulSet CronJob PodDisruptionBudget`),
    last: WEBHOOKS,
  },
  tilt: {
    title: 'Tilt',
    follows: 'Tilt v0.36.3, within one Tilt resource',
    lanes: 'single',
    tieBreak: 'tilt',
    first:
      kinds(`Namespace ResourceQuota StorageClass CustomResourceDefinition MutatingWebhookConfiguration ServiceAccount
    PodSecurityPolicy Role ClusterRole RoleBinding ClusterRoleBinding PersistentVolume PersistentVolumeClaim
    ConfigMap Secret Service LimitRange PriorityClass Deployment StatefulSet CronJob PodDisruptionBudget`),
    last: [],
  },
  velero: {
    title: 'Velero',
    follows: 'Velero d30d389b, May 2026; it takes namespaces in random order',
    lanes: 'single',
    tieBreak: 'velero',
    first: groupKinds(`CustomResourceDefinition.apiextensions.k8s.io Namespace StorageClass.storage.k8s.io
    VolumeSnapshotClass.snapshot.storage.k8s.io VolumeSnapshotContent.snapshot.storage.k8s.io
    VolumeSnapshot.snapshot.storage.k8s.io DataUpload.velero.io PersistentVolume PersistentVolumeClaim
    ClusterRole.rbac.authorization.k8s.io Role.rbac.authorization.k8s.io ServiceAccount
    ClusterRoleBinding.rbac.authorization.k8s.io RoleBinding.rbac.authorization.k8s.io Secret ConfigMap
    LimitRange PriorityClass.scheduling.k8s.io Pod ReplicaSet.apps ClusterClass.cluster.x-k8s.io Endpoints
    Service`),
    last: groupKinds(`ClusterBootstrap.run.tanzu.vmware.com Cluster.cluster.x-k8s.io ClusterResourceSet.addons.cluster.x-k8s.io
    App.kappctrl.k14s.io PackageInstall.packaging.carvel.dev`),
  },
};

export function orderOfPreset(name: PresetName): FullOrder {
  const { first, last, tieBreak } = PRESETS[name];
  return { first, last, tieBreak };
}
