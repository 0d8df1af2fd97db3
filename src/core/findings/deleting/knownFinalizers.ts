// Which kinds get a finalizer from their controller. Each row was read in that controller's source.

import { SECRET, SERVICE } from '../../kube/kinds';

/** Holds if any of the fields has one of the listed values. */
export type Condition = Readonly<Record<string, readonly string[]>>;

export interface FinalizerRow {
  group: RegExp;
  /** Absent means every kind of the group. */
  kind?: RegExp;
  /** Whether the controller adds a finalizer. If not, only one in the manifest counts. */
  gets: boolean | Condition;
  /** The usual name of the workload that removes the finalizer. */
  controller?: RegExp;
  /** Absent if the clean-up reads nothing that could be deleted too early. */
  cleanUp?: CleanUp;
}

export interface CleanUp {
  onlyIf?: Condition;
  unless?: Condition;
  /** The field that names the ServiceAccount that the clean-up runs as. */
  account?: string;
  /** Fields that name an object of the kind `to`. `usual` is the name if the field is absent. */
  reads?: readonly { path: string; to: string | RegExp; usual?: string }[];
  /** The clean-up reads the Secrets and identities that the object names. */
  usesCredentials?: true;
  /** The controller puts a finalizer on the object's Secret, so the Secret outlasts the object. */
  guardsSecret?: true;
  /** What happens if these are gone. By default, the object stays Terminating. */
  outcome?: string;
}

const exactly = (...names: string[]): RegExp => new RegExp(`^(?:${names.join('|').replaceAll('.', '\\.')})$`);

const SUSPENDED = { 'spec.suspend': ['true'] };
const AS_FLUX_TENANT = {
  account: 'spec.serviceAccountName',
  reads: [{ path: 'spec.kubeConfig.secretRef.name', to: SECRET }],
};
const INFRASTRUCTURE = /(^|\.)(infrastructure|controlplane)\.cluster\.x-k8s\.io$/;
const CROSSPLANE = /\.(upbound|crossplane)\.io$/;
const AWS_BALANCER = /aws-load-balancer-controller/;

/** The first row that matches counts. */
export const FINALIZER_ROWS: readonly FinalizerRow[] = [
  {
    group: exactly('helm.toolkit.fluxcd.io'),
    gets: true,
    controller: /helm-controller/,
    cleanUp: {
      ...AS_FLUX_TENANT,
      unless: SUSPENDED,
      outcome: 'stay Terminating, or go and leave its release installed',
    },
  },
  {
    group: exactly('kustomize.toolkit.fluxcd.io'),
    gets: true,
    controller: /kustomize-controller/,
    cleanUp: {
      ...AS_FLUX_TENANT,
      onlyIf: { 'spec.prune': ['true'], 'spec.deletionPolicy': ['Delete', 'WaitForTermination'] },
      unless: { ...SUSPENDED, 'spec.deletionPolicy': ['Orphan'] },
      outcome: 'stay Terminating, or go and leave its objects behind',
    },
  },
  {
    group: exactly('source.toolkit.fluxcd.io'),
    kind: exactly('HelmRepository'),
    gets: { 'spec.type': ['', 'default'] },
    controller: /source-controller/,
  },
  {
    group: exactly('source.toolkit.fluxcd.io'),
    kind: /Repository$|^Bucket$|^HelmChart$/,
    gets: true,
    controller: /source-controller/,
  },
  {
    group: exactly('notification.toolkit.fluxcd.io'),
    kind: exactly('Receiver', 'Provider'),
    gets: true,
    controller: /notification-controller/,
  },
  { group: exactly('notification.toolkit.fluxcd.io'), gets: false, controller: /notification-controller/ },
  {
    group: exactly('fluxcd.controlplane.io'),
    kind: exactly('FluxInstance', 'ResourceSet', 'ResourceSetInputProvider'),
    gets: true,
    controller: /flux-operator$/,
  },
  {
    group: exactly('argoproj.io'),
    kind: exactly('Application'),
    gets: false,
    controller: /application-controller/,
    cleanUp: { reads: [{ path: 'spec.project', to: 'AppProject.argoproj.io' }] },
  },
  { group: exactly('argoproj.io'), kind: exactly('AppProject'), gets: false, controller: /application-controller/ },
  {
    group: exactly('argoproj.io'),
    kind: exactly('ApplicationSet'),
    gets: false,
    controller: /applicationset-controller/,
  },
  {
    group: exactly('kappctrl.k14s.io', 'packaging.carvel.dev'),
    kind: exactly('App', 'PackageInstall', 'PackageRepository'),
    gets: true,
    controller: /kapp-controller/,
    cleanUp: {
      unless: { 'spec.noopDelete': ['true'] },
      account: 'spec.serviceAccountName',
      reads: [{ path: 'spec.cluster.kubeconfigSecretRef.name', to: SECRET }],
    },
  },

  {
    group: exactly('cluster.x-k8s.io', 'addons.cluster.x-k8s.io'),
    kind: exactly('Cluster', 'Machine', 'MachineSet', 'MachineDeployment', 'MachinePool', 'ClusterResourceSet'),
    gets: true,
    controller: /capi-controller-manager/,
  },
  {
    group: INFRASTRUCTURE,
    kind: /^(VSphere|Hetzner|Nutanix|Proxmox|Scaleway(Managed)?)Cluster$/,
    gets: true,
    cleanUp: { usesCredentials: true, guardsSecret: true },
  },
  { group: INFRASTRUCTURE, kind: exactly('KubeadmControlPlane'), gets: true, controller: /kubeadm-control-plane/ },
  // These are placeholders for a control plane, or have no clean-up.
  {
    group: INFRASTRUCTURE,
    kind: /^(AWSManaged|AzureManaged|ROSA|Tinkerbell)Cluster$|^KamajiControlPlane$/,
    gets: false,
  },
  {
    group: INFRASTRUCTURE,
    kind: /(Cluster|ControlPlane|Machine|MachinePool)$/,
    gets: true,
    cleanUp: { usesCredentials: true },
  },
  {
    group: /(^|\.)cluster\.x-k8s\.io$/,
    kind: /Template$|^ClusterClass$|^MachineHealthCheck$|^KubeadmConfig$|Identity$/,
    gets: false,
  },

  { group: /^(pkg|apiextensions|ops|protection|secrets)\.crossplane\.io$|\.fn\.crossplane\.io$/, gets: false },
  { group: CROSSPLANE, kind: /ProviderConfig$/, gets: true },
  {
    group: CROSSPLANE,
    gets: true,
    cleanUp: {
      unless: { 'spec.deletionPolicy': ['Orphan'] },
      reads: [
        { path: 'spec.providerConfigRef.name', to: /ProviderConfig\..*(upbound|crossplane)\.io$/, usual: 'default' },
      ],
    },
  },
  { group: /\.services\.k8s\.aws$/, gets: true },
  {
    group: /^(customize\.)?core\.cnrm\.cloud\.google\.com$/,
    kind: /^ConfigConnector/,
    gets: true,
    controller: /configconnector-operator/,
  },
  { group: /(?<!core)\.cnrm\.cloud\.google\.com$/, gets: true, controller: /cnrm-controller-manager/ },
  {
    group:
      /^(resources|network|compute|storage|containerservice|managedidentity|authorization|keyvault|dbfor[a-z]+)\.azure\.com$/,
    gets: true,
    controller: /azureserviceoperator-controller/,
    cleanUp: {
      reads: [
        {
          path: 'metadata.annotations["serviceoperator.azure.com/credential-from"]',
          to: SECRET,
          usual: 'aso-credential',
        },
      ],
    },
  },

  { group: exactly('keda.sh', 'eventing.keda.sh'), gets: true, controller: /keda-operator$/ },
  {
    group: exactly('ceph.rook.io'),
    kind: /^Ceph(Cluster|Client|BlockPool.*|Filesystem(SubVolumeGroup)?|NFS|ObjectStore.*|ObjectZone|BucketTopic)$/,
    gets: true,
    controller: /rook-ceph-operator/,
  },
  {
    group: exactly('kafka.strimzi.io'),
    kind: exactly('KafkaTopic'),
    gets: true,
    controller: /topic-operator|entity-operator/,
    // The Topic Operator runs as a part of the Kafka.
    cleanUp: { reads: [{ path: 'metadata.labels["strimzi.io/cluster"]', to: 'Kafka.kafka.strimzi.io' }] },
  },
  {
    group: exactly('karpenter.sh', 'karpenter.k8s.aws'),
    kind: exactly('NodeClaim', 'EC2NodeClass'),
    gets: true,
    controller: /karpenter$/,
  },
  { group: exactly('external-secrets.io'), kind: /ExternalSecret$/, gets: true, controller: /external-secrets$/ },
  {
    group: exactly('external-secrets.io'),
    kind: exactly('PushSecret'),
    gets: { 'spec.deletionPolicy': ['Delete'] },
    controller: /external-secrets$/,
  },
  {
    group: exactly('operator.victoriametrics.com'),
    kind: /^V[MLT](Agent|Alert|Alertmanager|Anomaly|Auth|Cluster|Distributed|Single|User)$/,
    gets: true,
    controller: /victoria-metrics-operator|vm-operator/,
  },
  {
    group: exactly('fluentbit.fluent.io', 'fluentd.fluent.io'),
    kind: exactly('FluentBit', 'Collector', 'Fluentd'),
    gets: true,
    controller: /fluent-operator/,
  },
  { group: exactly('kiali.io'), kind: exactly('Kiali'), gets: true, controller: /kiali-operator/ },
  { group: exactly('operator.tigera.io'), kind: exactly('Installation'), gets: true, controller: /tigera-operator/ },
  {
    group: exactly('clickhouse.altinity.com'),
    kind: exactly('ClickHouseInstallation'),
    gets: true,
    controller: /clickhouse-operator/,
  },
  {
    group: exactly('rabbitmq.com'),
    kind: exactly('RabbitmqCluster'),
    gets: true,
    controller: /rabbitmq-cluster-operator/,
  },
  { group: exactly('elbv2.k8s.aws'), kind: exactly('TargetGroupBinding'), gets: true, controller: AWS_BALANCER },
  {
    group: exactly('networking.k8s.io'),
    kind: exactly('Ingress'),
    gets: { 'spec.ingressClassName': ['alb'], 'metadata.annotations["kubernetes.io/ingress.class"]': ['alb'] },
    controller: AWS_BALANCER,
  },
  {
    group: exactly(''),
    kind: exactly(SERVICE),
    gets: {
      'spec.loadBalancerClass': ['service.k8s.aws/nlb'],
      'metadata.annotations["service.beta.kubernetes.io/aws-load-balancer-type"]': ['external', 'nlb-ip'],
    },
    controller: AWS_BALANCER,
  },

  // The controllers of these groups add no finalizer by default.
  {
    group: exactly(
      'cert-manager.io',
      'monitoring.coreos.com',
      'metallb.io',
      'karpenter.sh',
      'kafka.strimzi.io',
      'external-secrets.io',
      'operator.victoriametrics.com',
      'fluentbit.fluent.io',
      'fluentd.fluent.io',
    ),
    gets: false,
  },
  {
    group: exactly('postgresql.cnpg.io'),
    kind: exactly('Cluster', 'Pooler', 'Backup', 'ScheduledBackup'),
    gets: false,
  },
];
