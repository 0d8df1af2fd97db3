// The kinds that the engine names, as `Kind.group`. The same name in another API group is a different kind.
export const SECRET = 'Secret';
export const CONFIG_MAP = 'ConfigMap';
export const NAMESPACE = 'Namespace';
export const SERVICE = 'Service';
export const SERVICE_ACCOUNT = 'ServiceAccount';
export const CRD = 'CustomResourceDefinition.apiextensions.k8s.io';
export const ROLE = 'Role.rbac.authorization.k8s.io';
export const CLUSTER_ROLE = 'ClusterRole.rbac.authorization.k8s.io';
export const WEBHOOK_CONFIGURATIONS = [
  'MutatingWebhookConfiguration.admissionregistration.k8s.io',
  'ValidatingWebhookConfiguration.admissionregistration.k8s.io',
];
export const CLUSTER = 'Cluster.cluster.x-k8s.io';
export const CLUSTER_CLASS = 'ClusterClass.cluster.x-k8s.io';
export const MACHINE = 'Machine.cluster.x-k8s.io';
export const MACHINE_SET = 'MachineSet.cluster.x-k8s.io';
export const MACHINE_DEPLOYMENT = 'MachineDeployment.cluster.x-k8s.io';
export const KUBEADM_CONTROL_PLANE = 'KubeadmControlPlane.controlplane.cluster.x-k8s.io';
export const RESOURCE_SET = 'ClusterResourceSet.addons.cluster.x-k8s.io';
export const RESOURCE_SET_BINDING = 'ClusterResourceSetBinding.addons.cluster.x-k8s.io';
export const PROVIDER = 'Provider.clusterctl.cluster.x-k8s.io';
export const KAPP_CONFIG = 'Config.kapp.k14s.io';
export const JOB = 'Job.batch';
