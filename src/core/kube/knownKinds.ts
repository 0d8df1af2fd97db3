import { groupKindOf } from './object';

export type Scope = 'namespaced' | 'cluster';

/** Kinds by API group and scope, separated by white space. */
type Catalogue = Record<string, Partial<Record<Scope, string>>>;

const BUILT_IN: Catalogue = {
  '': {
    namespaced: `ConfigMap Endpoints Event LimitRange PersistentVolumeClaim Pod PodTemplate ReplicationController
      ResourceQuota Secret Service ServiceAccount`,
    cluster: 'Namespace Node PersistentVolume',
  },
  'admissionregistration.k8s.io': {
    cluster: `MutatingAdmissionPolicy MutatingAdmissionPolicyBinding MutatingWebhookConfiguration
      ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration`,
  },
  'apiextensions.k8s.io': { cluster: 'CustomResourceDefinition' },
  'apiregistration.k8s.io': { cluster: 'APIService' },
  apps: { namespaced: 'ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet' },
  autoscaling: { namespaced: 'HorizontalPodAutoscaler' },
  batch: { namespaced: 'CronJob Job' },
  'certificates.k8s.io': { cluster: 'CertificateSigningRequest' },
  'coordination.k8s.io': { namespaced: 'Lease' },
  'discovery.k8s.io': { namespaced: 'EndpointSlice' },
  'flowcontrol.apiserver.k8s.io': { cluster: 'FlowSchema PriorityLevelConfiguration' },
  'networking.k8s.io': { namespaced: 'Ingress NetworkPolicy', cluster: 'IngressClass' },
  'node.k8s.io': { cluster: 'RuntimeClass' },
  policy: { namespaced: 'PodDisruptionBudget', cluster: 'PodSecurityPolicy' },
  'rbac.authorization.k8s.io': { namespaced: 'Role RoleBinding', cluster: 'ClusterRole ClusterRoleBinding' },
  'resource.k8s.io': { namespaced: 'ResourceClaim ResourceClaimTemplate', cluster: 'DeviceClass' },
  'scheduling.k8s.io': { cluster: 'PriorityClass' },
  'storage.k8s.io': { cluster: 'CSIDriver CSINode StorageClass VolumeAttachment VolumeAttributesClass' },
};

/** Cluster API and its common providers, as they ship their CRDs in August 2026. */
const CLUSTER_API: Catalogue = {
  'cluster.x-k8s.io': {
    namespaced: `Cluster ClusterClass Machine MachineDeployment MachineDrainRule MachineHealthCheck MachinePool
      MachineSet`,
  },
  'addons.cluster.x-k8s.io': {
    namespaced: 'ClusterResourceSet ClusterResourceSetBinding HelmChartProxy HelmReleaseProxy',
  },
  'runtime.cluster.x-k8s.io': { cluster: 'ExtensionConfig' },
  'ipam.cluster.x-k8s.io': {
    namespaced: 'IPAddress IPAddressClaim InClusterIPPool InClusterPrefixPool',
    cluster: 'GlobalInClusterIPPool GlobalInClusterPrefixPool',
  },
  'bootstrap.cluster.x-k8s.io': {
    namespaced: `EKSConfig EKSConfigTemplate GKEConfig GKEConfigTemplate KThreesConfig KThreesConfigTemplate
      KubeadmConfig KubeadmConfigTemplate NodeadmConfig NodeadmConfigTemplate RKE2Config
      RKE2ConfigTemplate`,
  },
  'controlplane.cluster.x-k8s.io': {
    namespaced: `AWSManagedControlPlane AWSManagedControlPlaneTemplate KThreesControlPlane
      KThreesControlPlaneTemplate KubeadmControlPlane KubeadmControlPlaneTemplate RKE2ControlPlane
      RKE2ControlPlaneTemplate ROSAControlPlane`,
  },
  'infrastructure.cluster.x-k8s.io': {
    namespaced: `AWSCluster AWSClusterTemplate AWSFargateProfile AWSMachine AWSMachinePool AWSMachineTemplate
      AWSManagedCluster AWSManagedClusterTemplate AWSManagedMachinePool AzureASOManagedCluster
      AzureASOManagedClusterTemplate AzureASOManagedControlPlane AzureASOManagedControlPlaneTemplate
      AzureASOManagedMachinePool AzureASOManagedMachinePoolTemplate AzureCluster AzureClusterIdentity
      AzureClusterTemplate AzureMachine AzureMachinePool AzureMachinePoolMachine AzureMachineTemplate
      AzureManagedCluster AzureManagedClusterTemplate AzureManagedControlPlane
      AzureManagedControlPlaneTemplate AzureManagedMachinePool AzureManagedMachinePoolTemplate DevCluster
      DevClusterTemplate DevMachine DevMachinePool DevMachinePoolTemplate DevMachineTemplate DockerCluster
      DockerClusterTemplate DockerMachine DockerMachinePool DockerMachinePoolTemplate
      DockerMachineTemplate GCPCluster GCPClusterTemplate GCPMachine GCPMachinePool GCPMachineTemplate
      GCPManagedCluster GCPManagedClusterTemplate GCPManagedControlPlane GCPManagedControlPlaneTemplate
      GCPManagedMachinePool GCPManagedMachinePoolTemplate Metal3Cluster Metal3ClusterTemplate Metal3Data
      Metal3DataClaim Metal3DataTemplate Metal3Machine Metal3MachineTemplate Metal3Remediation
      Metal3RemediationTemplate OpenStackCluster OpenStackClusterTemplate OpenStackFloatingIPPool
      OpenStackMachine OpenStackMachineTemplate OpenStackServer ROSACluster ROSAMachinePool ROSANetwork
      ROSARoleConfig VSphereCluster VSphereClusterTemplate VSphereMachine VSphereMachineTemplate VSphereVM`,
    cluster: `AWSClusterControllerIdentity AWSClusterRoleIdentity AWSClusterStaticIdentity
      OpenStackClusterIdentity VSphereClusterIdentity VSphereDeploymentZone VSphereFailureDomain`,
  },
  'vmware.infrastructure.cluster.x-k8s.io': {
    namespaced: 'ProviderServiceAccount VSphereCluster VSphereClusterTemplate VSphereMachine VSphereMachineTemplate',
  },
};

const ADD_ONS: Catalogue = {
  'cert-manager.io': { namespaced: 'Certificate Issuer', cluster: 'ClusterIssuer' },
  'gateway.networking.k8s.io': {
    namespaced: 'Gateway GRPCRoute HTTPRoute ReferenceGrant TCPRoute TLSRoute',
    cluster: 'GatewayClass',
  },
  'helm.toolkit.fluxcd.io': { namespaced: 'HelmRelease' },
  'kustomize.toolkit.fluxcd.io': { namespaced: 'Kustomization' },
  'source.toolkit.fluxcd.io': { namespaced: 'Bucket GitRepository HelmChart HelmRepository OCIRepository' },
  'snapshot.storage.k8s.io': { namespaced: 'VolumeSnapshot', cluster: 'VolumeSnapshotClass VolumeSnapshotContent' },
  'metal3.io': { namespaced: 'BareMetalHost' },
};

/** The scope of each well-known kind, by `Kind.group`. */
export const KNOWN_KINDS: ReadonlyMap<string, Scope> = new Map(
  Object.entries({ ...BUILT_IN, ...CLUSTER_API, ...ADD_ONS }).flatMap(([group, kinds]) =>
    (['namespaced', 'cluster'] as const).flatMap((scope) =>
      (kinds[scope]?.split(/\s+/) ?? []).map((kind) => [groupKindOf(group, kind), scope] as const),
    ),
  ),
);

/** Served by Kubernetes itself. The group of a custom resource always has a dot. */
export function isBuiltInGroup(group: string): boolean {
  return !group.includes('.') || Object.hasOwn(BUILT_IN, group);
}

export function isClusterApiGroup(group: string): boolean {
  return group === 'cluster.x-k8s.io' || group.endsWith('.cluster.x-k8s.io');
}
