import {
  CLUSTER,
  CLUSTER_CLASS,
  CONFIG_MAP,
  MACHINE,
  MACHINE_DEPLOYMENT,
  MACHINE_SET,
  RESOURCE_SET,
  RESOURCE_SET_BINDING,
  SECRET,
} from '../../kube/kinds';
import type { ReferenceRule } from '../rule';

const POOL = 'MachinePool.cluster.x-k8s.io';
const HEALTH_CHECK = 'MachineHealthCheck.cluster.x-k8s.io';
const CLAIM = 'IPAddressClaim.ipam.cluster.x-k8s.io';
const ADDRESS = 'IPAddress.ipam.cluster.x-k8s.io';

const WORKERS = ['workers.machineDeployments[]', 'workers.machinePools[]'];
const MACHINE_REFERENCES = ['infrastructureRef', 'bootstrap.configRef'];

// Wherever the two API versions differ, v1beta1 is listed first.
const classTemplates = [
  ...['infrastructure', 'controlPlane', 'controlPlane.machineInfrastructure'].flatMap((part) => [
    `spec.${part}.ref`,
    `spec.${part}.templateRef`,
  ]),
  ...WORKERS.flatMap((worker) =>
    ['bootstrap', 'infrastructure'].flatMap((part) => [
      `spec.${worker}.template.${part}.ref`,
      `spec.${worker}.${part}.templateRef`,
    ]),
  ),
];

function remediationUnder(root: string): string[] {
  return ['controlPlane', 'workers.machineDeployments[]'].flatMap((part) => [
    `${root}.${part}.machineHealthCheck.remediationTemplate`,
    `${root}.${part}.healthCheck.remediation.templateRef`,
  ]);
}

/** Many providers copied kubeadm's `files` field. */
function files(group: string, ...configs: string[]): ReferenceRule {
  const paths = ['spec', 'spec.template.spec'].flatMap((root) =>
    ['', ...configs].map((config) => `${root}${config}.files[].contentFrom.secret`),
  );
  return { from: [`*.${group}.cluster.x-k8s.io`], paths, to: [SECRET], isUsual: true };
}

export const CLUSTER_API: readonly ReferenceRule[] = [
  { from: [CLUSTER], paths: ['spec.infrastructureRef', 'spec.controlPlaneRef'], to: [], owner: 'referrer' },
  {
    from: [CLUSTER],
    paths: ['spec.topology'],
    keys: { name: 'class', namespace: 'classNamespace' },
    to: [CLUSTER_CLASS],
  },
  { from: [CLUSTER], paths: ['spec.topology.classRef'], to: [CLUSTER_CLASS] },
  { from: [CLUSTER], paths: remediationUnder('spec.topology'), to: [] },
  { from: [CLUSTER_CLASS], paths: classTemplates, to: [], owner: 'referrer', fetchedWithClass: true },
  { from: [CLUSTER_CLASS], paths: remediationUnder('spec'), to: [] },
  {
    // Every control plane with Machines has this field, by the provider contract.
    from: ['*.controlplane.cluster.x-k8s.io'],
    paths: ['spec.machineTemplate.infrastructureRef', 'spec.machineTemplate.spec.infrastructureRef'],
    to: [],
    owner: 'cluster',
  },
  {
    from: [MACHINE_DEPLOYMENT, MACHINE_SET],
    paths: MACHINE_REFERENCES.map((path) => `spec.template.spec.${path}`),
    to: [],
    owner: 'cluster',
  },
  { from: [POOL], paths: MACHINE_REFERENCES.map((path) => `spec.template.spec.${path}`), to: [], owner: 'referrer' },
  { from: [MACHINE], paths: MACHINE_REFERENCES.map((path) => `spec.${path}`), to: [], owner: 'referrer' },
  { from: [MACHINE], paths: ['spec.bootstrap.dataSecretName'], to: [SECRET] },
  {
    from: [MACHINE_DEPLOYMENT, MACHINE_SET, POOL],
    paths: ['spec.template.spec.bootstrap.dataSecretName'],
    to: [SECRET],
  },
  {
    from: [MACHINE, MACHINE_SET, MACHINE_DEPLOYMENT, POOL, HEALTH_CHECK],
    paths: ['spec.clusterName'],
    to: [CLUSTER],
    owner: 'target',
  },
  { from: [RESOURCE_SET_BINDING, CLAIM], paths: ['spec.clusterName'], to: [CLUSTER] },
  { from: [HEALTH_CHECK], paths: ['spec.remediationTemplate', 'spec.remediation.templateRef'], to: [] },
  files('bootstrap'),
  files('controlplane', '.kubeadmConfigSpec'),
  { from: [RESOURCE_SET], paths: ['spec.resources[]'], to: [CONFIG_MAP, SECRET], owner: 'referrer' },
  {
    from: [RESOURCE_SET_BINDING],
    paths: ['spec.bindings[].clusterResourceSetName'],
    to: [RESOURCE_SET],
    owner: 'target',
  },
  { from: [CLAIM], paths: ['spec.poolRef'], to: [] },
  { from: [ADDRESS], paths: ['spec.poolRef'], to: [], owner: 'target' },
  { from: [ADDRESS], paths: ['spec.claimRef'], to: [CLAIM], owner: 'target' },
];
