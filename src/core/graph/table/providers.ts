import { CLUSTER, HOST, SECRET } from '../../kube/kinds';
import type { ReferenceRule } from '../reference';

const infra = (...kinds: string[]): string[] => kinds.map((kind) => `${kind}.infrastructure.cluster.x-k8s.io`);

/** A template repeats its kind's fields under `spec.template.spec`. */
function withTemplates(rule: ReferenceRule): ReferenceRule[] {
  const from = rule.from.map((groupKind) => groupKind.replace('.', 'Template.'));
  const paths = rule.paths.map((path) => `spec.template.${path}`);
  // Controllers act on the copies made from a template, so a template owns nothing.
  return [rule, { ...rule, from, paths, owner: undefined }];
}

const AWS_IDENTITIES = infra('AWSClusterControllerIdentity', 'AWSClusterRoleIdentity', 'AWSClusterStaticIdentity');

const AWS: ReferenceRule[] = [
  ...withTemplates({
    from: [...infra('AWSCluster'), 'AWSManagedControlPlane.controlplane.cluster.x-k8s.io'],
    paths: ['spec.identityRef'],
    to: AWS_IDENTITIES,
  }),
  { from: infra('AWSClusterRoleIdentity'), paths: ['spec.sourceIdentityRef'], to: AWS_IDENTITIES },
  {
    from: infra('AWSClusterStaticIdentity'),
    paths: ['spec.secretRef'],
    to: [SECRET],
    controller: { provider: 'infrastructure-aws', namespace: 'capa-system' },
    owner: 'referrer',
  },
];

const AZURE: ReferenceRule[] = [
  ...withTemplates({
    from: infra('AzureCluster', 'AzureManagedControlPlane'),
    paths: ['spec.identityRef'],
    to: infra('AzureClusterIdentity'),
  }),
  { from: infra('AzureClusterIdentity'), paths: ['spec.clientSecret'], to: [SECRET] },
  ...withTemplates({
    from: infra('AzureASOManagedCluster', 'AzureASOManagedControlPlane', 'AzureASOManagedMachinePool'),
    paths: ['spec.resources[].metadata.annotations["serviceoperator.azure.com/credential-from"]'],
    to: [SECRET],
  }),
];

const VSPHERE: ReferenceRule[] = [
  ...withTemplates({
    from: infra('VSphereCluster'),
    paths: ['spec.identityRef'],
    to: [SECRET],
    kindOf: ({ kind }) => (kind === SECRET ? SECRET : undefined),
    owner: 'referrer',
  }),
  ...withTemplates({
    from: infra('VSphereCluster'),
    paths: ['spec.identityRef'],
    to: infra('VSphereClusterIdentity'),
    kindOf: ({ kind }) => (kind === 'VSphereClusterIdentity' ? kind : undefined),
  }),
  {
    from: infra('VSphereClusterIdentity'),
    paths: ['spec.secretName'],
    to: [SECRET],
    controller: { provider: 'infrastructure-vsphere', namespace: 'capv-system' },
    owner: 'referrer',
  },
  {
    from: infra('VSphereDeploymentZone'),
    paths: ['spec.failureDomain'],
    to: infra('VSphereFailureDomain'),
    owner: 'referrer',
  },
  ...withTemplates({
    from: infra('VSphereMachine', 'VSphereVM'),
    paths: ['spec.network.devices[].addressesFromPools[]'],
    to: ['InClusterIPPool.ipam.cluster.x-k8s.io', 'GlobalInClusterIPPool.ipam.cluster.x-k8s.io'],
  }),
];

const OPENSTACK: ReferenceRule[] = [
  ...withTemplates({
    from: infra('OpenStackCluster', 'OpenStackMachine', 'OpenStackServer'),
    paths: ['spec.identityRef'],
    to: [SECRET, ...infra('OpenStackClusterIdentity')],
    kindOf: ({ type }) => (type === 'ClusterIdentity' ? 'OpenStackClusterIdentity' : SECRET),
  }),
  { from: infra('OpenStackClusterIdentity'), paths: ['spec.secretRef'], to: [SECRET] },
  ...withTemplates({
    from: infra('OpenStackMachine', 'OpenStackServer', 'OpenStackCluster'),
    paths: ['spec.image.imageRef', 'spec.bastion.spec.image.imageRef'],
    to: ['Image.openstack.k-orc.cloud'],
  }),
  ...withTemplates({
    from: infra('OpenStackMachine'),
    paths: ['spec.floatingIPPoolRef'],
    to: infra('OpenStackFloatingIPPool'),
  }),
];

const METAL3: ReferenceRule[] = [
  ...withTemplates({ from: infra('Metal3Machine'), paths: ['spec.dataTemplate'], to: infra('Metal3DataTemplate') }),
  ...withTemplates({
    from: infra('Metal3Machine'),
    paths: ['spec.userData', 'spec.metaData', 'spec.networkData'],
    to: [SECRET],
  }),
  { from: infra('Metal3Machine'), paths: ['metadata.annotations["metal3.io/BareMetalHost"]'], to: [HOST] },
  { from: infra('Metal3DataClaim', 'Metal3Data'), paths: ['spec.template'], to: infra('Metal3DataTemplate') },
  { from: infra('Metal3Data'), paths: ['spec.claim'], to: infra('Metal3DataClaim') },
  { from: [HOST], paths: ['spec.bmc.credentialsName'], to: [SECRET], owner: 'referrer' },
  { from: [HOST], paths: ['spec.userData', 'spec.networkData'], to: [SECRET] },
  { from: [HOST], paths: ['spec.consumerRef'], to: infra('Metal3Machine') },
];

const RELEASE_PROXY = 'HelmReleaseProxy.addons.cluster.x-k8s.io';

const HELM: ReferenceRule[] = [
  {
    from: ['HelmChartProxy.addons.cluster.x-k8s.io', RELEASE_PROXY],
    paths: ['spec.credentials.secret', 'spec.tlsConfig.caSecret'],
    to: [SECRET],
  },
  { from: [RELEASE_PROXY], paths: ['spec.clusterRef'], to: [CLUSTER] },
];

export const PROVIDERS: readonly ReferenceRule[] = [...AWS, ...AZURE, ...VSPHERE, ...OPENSTACK, ...METAL3, ...HELM];
