import { describe, expect, it } from 'vitest';
import { crd, live, object, objects } from '../../support/builders';
import { analysisOf } from '../../support/planning';

function referencesOf(...input) {
  const { graph } = analysisOf(input, { lanes: 'single' }).assignment;
  return graph.referencesOf(graph.inventory.objects[0]);
}

const describeReference = ({ path, address: { groupKind, namespace, name }, ifAbsent }) =>
  `${path} → ${groupKind}/${namespace}/${name} ${ifAbsent}`;
const outline = (...input) => referencesOf(...input).map(describeReference);

/** An object of that kind with one value set, at a path such as `spec.volumes[0].secret`. */
function withField(groupKind, path, value) {
  const steps = Array.from(path.matchAll(/"([^"]+)"|[\w]+/g), (match) => match[1] ?? match[0]);
  const nested = steps.reduceRight((inner, step) => (step === '0' ? [inner] : { [step]: inner }), value);
  const base = object(`${groupKind}/ns/from`);
  return { ...base, ...nested, metadata: { ...base.metadata, ...nested.metadata } };
}

const capi = (kind, area) => `${kind}.${area ? `${area}.` : ''}cluster.x-k8s.io`;
const infra = (kind) => capi(kind, 'infrastructure');
const rbac = (kind) => `${kind}.rbac.authorization.k8s.io`;
const gateway = (kind) => `${kind}.gateway.networking.k8s.io`;
const certs = (kind) => `${kind}.cert-manager.io`;
const source = (kind) => `${kind}.source.toolkit.fluxcd.io`;
const admission = (kind) => `${kind}.admissionregistration.k8s.io`;
const annotation = (key) => `metadata.annotations["${key}"]`;
const kinded = (kind, more) => ({ kind, name: 'x', ...more });
const [NAMED, FAR] = [{ name: 'x' }, { name: 'x', namespace: 'far' }];
const [SECRET, MAP] = ['Secret/ns', 'ConfigMap/ns'];
const [INGRESS, CRD] = ['Ingress.networking.k8s.io', 'CustomResourceDefinition.apiextensions.k8s.io'];
const [KUSTOMIZATION, RELEASE] = ['Kustomization.kustomize.toolkit.fluxcd.io', 'HelmRelease.helm.toolkit.fluxcd.io'];
const CONTROL_PLANE = capi('KubeadmControlPlane', 'controlplane');
const HOST = 'BareMetalHost.metal3.io';

const PODS = [
  ['Pod', 'spec', 'fails'],
  ...['Deployment.apps', 'StatefulSet.apps', 'DaemonSet.apps', 'ReplicaSet.apps', 'Job.batch'].map((kind) => [
    kind,
    'spec.template.spec',
    'waits',
  ]),
  ['CronJob.batch', 'spec.jobTemplate.spec.template.spec', 'waits'],
].flatMap(([kind, pod, admitted]) => [
  [kind, `${pod}.serviceAccountName`, 'x', 'ServiceAccount/ns', admitted],
  [kind, `${pod}.priorityClassName`, 'x', 'PriorityClass.scheduling.k8s.io/', admitted],
  [kind, `${pod}.runtimeClassName`, 'x', 'RuntimeClass.node.k8s.io/', admitted],
  [
    kind,
    `${pod}.volumes[0].configMap ${pod}.volumes[0].projected.sources[0].configMap ${pod}.containers[0].envFrom[0].configMapRef ${pod}.initContainers[0].env[0].valueFrom.configMapKeyRef`,
    NAMED,
    MAP,
  ],
  [
    kind,
    `${pod}.imagePullSecrets[0] ${pod}.volumes[0].projected.sources[0].secret ${pod}.initContainers[0].envFrom[0].secretRef ${pod}.containers[0].env[0].valueFrom.secretKeyRef`,
    NAMED,
    SECRET,
  ],
  [kind, `${pod}.volumes[0].secret.secretName`, 'x', SECRET],
  [kind, `${pod}.containers[0].envFrom[0].secretRef`, { name: 'x', optional: true }, SECRET, 'misbehaves'],
  [kind, `${pod}.volumes[0].persistentVolumeClaim.claimName`, 'x', 'PersistentVolumeClaim/ns'],
]);

/** The referring kinds, their fields, a value for those, the target's kind and namespace, and the effect. */
const ROWS = [
  ...PODS,
  ['StatefulSet.apps', 'spec.serviceName', 'x', 'Service/ns'],
  ['PersistentVolumeClaim', 'spec.storageClassName', 'x', 'StorageClass.storage.k8s.io/'],
  ['PersistentVolumeClaim', 'spec.volumeName', 'x', 'PersistentVolume/'],
  ['Secret', annotation('kubernetes.io/service-account.name'), 'x', 'ServiceAccount/ns', 'misbehaves'],
  [
    'HorizontalPodAutoscaler.autoscaling',
    'spec.scaleTargetRef',
    kinded('StatefulSet', { apiVersion: 'apps/v1' }),
    'StatefulSet.apps/ns',
  ],
  [INGRESS, 'spec.ingressClassName', 'x', 'IngressClass.networking.k8s.io/', 'fails'],
  [INGRESS, 'spec.defaultBackend.service spec.rules[0].http.paths[0].backend.service', NAMED, 'Service/ns'],
  [INGRESS, 'spec.tls[0].secretName', 'x', SECRET],
  [rbac('RoleBinding'), 'roleRef', kinded('Role'), `${rbac('Role')}/ns`],
  [[rbac('RoleBinding'), rbac('ClusterRoleBinding')], 'roleRef', kinded('ClusterRole'), `${rbac('ClusterRole')}/`],
  [
    [rbac('RoleBinding'), rbac('ClusterRoleBinding')],
    'subjects[0]',
    kinded('ServiceAccount', FAR),
    'ServiceAccount/far',
  ],
  [
    ['Mutating', 'Validating'].map((type) => admission(`${type}WebhookConfiguration`)),
    'webhooks[0].clientConfig.service',
    FAR,
    'Service/far',
    'misbehaves',
  ],
  [CRD, 'spec.conversion.webhook.clientConfig.service', FAR, 'Service/far'],
  ['APIService.apiregistration.k8s.io', 'spec.service', FAR, 'Service/far'],
  [
    admission('ValidatingAdmissionPolicyBinding'),
    'spec.policyName',
    'x',
    `${admission('ValidatingAdmissionPolicy')}/`,
    'misbehaves',
  ],

  [gateway('Gateway'), 'spec.gatewayClassName', 'x', `${gateway('GatewayClass')}/`],
  [gateway('Gateway'), 'spec.listeners[0].tls.certificateRefs[0]', kinded('Secret', { group: '' }), SECRET],
  [
    ['HTTPRoute', 'GRPCRoute', 'TLSRoute', 'TCPRoute'].map(gateway),
    'spec.parentRefs[0]',
    FAR,
    `${gateway('Gateway')}/far`,
  ],
  [gateway('HTTPRoute'), 'spec.rules[0].backendRefs[0]', NAMED, 'Service/ns'],
  [certs('Certificate'), 'spec.issuerRef', NAMED, `${certs('Issuer')}/ns`],
  [certs('Certificate'), 'spec.issuerRef', kinded('ClusterIssuer'), `${certs('ClusterIssuer')}/`],
  [certs('Certificate'), 'spec.secretName', 'x', SECRET, 'misbehaves'],
  [certs('Issuer'), 'spec.ca.secretName', 'x', SECRET],
  [certs('ClusterIssuer'), 'spec.ca.secretName', 'x', 'Secret/cert-manager'],
  [certs('Issuer'), 'spec.acme.privateKeySecretRef', NAMED, SECRET, 'misbehaves'],
  [[INGRESS, gateway('Gateway')], annotation('cert-manager.io/issuer'), 'x', `${certs('Issuer')}/ns`],
  [INGRESS, annotation('cert-manager.io/cluster-issuer'), 'x', `${certs('ClusterIssuer')}/`],
  [
    [CRD, admission('MutatingWebhookConfiguration')],
    annotation('cert-manager.io/inject-ca-from'),
    'far/x',
    `${certs('Certificate')}/far`,
  ],
  [KUSTOMIZATION, 'spec.sourceRef', kinded('Bucket'), `${source('Bucket')}/ns`],
  [RELEASE, 'spec.chart.spec.sourceRef spec.chartRef', kinded('OCIRepository', FAR), `${source('OCIRepository')}/far`],
  ...[KUSTOMIZATION, RELEASE].map((kind) => [kind, 'spec.dependsOn[0]', NAMED, `${kind}/ns`]),
  [[KUSTOMIZATION, RELEASE], 'spec.serviceAccountName', 'x', 'ServiceAccount/ns'],
  [KUSTOMIZATION, 'spec.kubeConfig.secretRef spec.decryption.secretRef', NAMED, SECRET],
  [KUSTOMIZATION, 'spec.postBuild.substituteFrom[0]', kinded('ConfigMap', { optional: true }), MAP, 'misbehaves'],
  [RELEASE, 'spec.valuesFrom[0]', kinded('Secret'), SECRET],
  [source('GitRepository'), 'spec.secretRef', NAMED, SECRET],

  [capi('Cluster'), 'spec.topology.class', 'x', `${capi('ClusterClass')}/ns`],
  [capi('Cluster'), 'spec.topology.classRef', FAR, `${capi('ClusterClass')}/far`],
  ...[{ apiVersion: 'p.io/v1beta1' }, { apiGroup: 'p.io' }].flatMap((form) =>
    [
      [
        capi('Cluster'),
        'spec.infrastructureRef spec.controlPlaneRef spec.topology.controlPlane.machineHealthCheck.remediationTemplate spec.topology.workers.machineDeployments[0].healthCheck.remediation.templateRef',
      ],
      [
        capi('ClusterClass'),
        'spec.infrastructure.ref spec.controlPlane.ref spec.controlPlane.machineInfrastructure.ref spec.workers.machineDeployments[0].template.bootstrap.ref spec.workers.machinePools[0].template.infrastructure.ref spec.workers.machineDeployments[0].machineHealthCheck.remediationTemplate',
      ],
      [
        capi('ClusterClass'),
        'spec.infrastructure.templateRef spec.controlPlane.templateRef spec.controlPlane.machineInfrastructure.templateRef spec.workers.machineDeployments[0].infrastructure.templateRef spec.workers.machinePools[0].bootstrap.templateRef spec.controlPlane.healthCheck.remediation.templateRef',
      ],
      [CONTROL_PLANE, 'spec.machineTemplate.infrastructureRef spec.machineTemplate.spec.infrastructureRef'],
      [
        [capi('MachineDeployment'), capi('MachineSet'), capi('MachinePool')],
        'spec.template.spec.infrastructureRef spec.template.spec.bootstrap.configRef',
      ],
      [capi('Machine'), 'spec.infrastructureRef spec.bootstrap.configRef'],
      [capi('MachineHealthCheck'), 'spec.remediationTemplate spec.remediation.templateRef'],
      [[capi('IPAddressClaim', 'ipam'), capi('IPAddress', 'ipam')], 'spec.poolRef'],
    ].map((row) => [...row, kinded('T', form), 'T.p.io/ns']),
  ),
  [capi('Machine'), 'spec.bootstrap.dataSecretName', 'x', SECRET],
  [
    [
      ...['Machine', 'MachineSet', 'MachineDeployment', 'MachinePool', 'MachineHealthCheck'].map((kind) => capi(kind)),
      capi('ClusterResourceSetBinding', 'addons'),
      capi('IPAddressClaim', 'ipam'),
    ],
    'spec.clusterName',
    'x',
    `${capi('Cluster')}/ns`,
  ],
  [
    capi('KubeadmConfig', 'bootstrap'),
    'spec.files[0].contentFrom.secret spec.users[0].passwdFrom.secret',
    NAMED,
    SECRET,
  ],
  [capi('KubeadmConfigTemplate', 'bootstrap'), 'spec.template.spec.files[0].contentFrom.secret', NAMED, SECRET],
  [CONTROL_PLANE, 'spec.kubeadmConfigSpec.users[0].passwdFrom.secret', NAMED, SECRET],
  [capi('ClusterResourceSet', 'addons'), 'spec.resources[0]', kinded('Secret'), SECRET],
  [
    capi('ClusterResourceSetBinding', 'addons'),
    'spec.bindings[0].clusterResourceSetName',
    'x',
    `${capi('ClusterResourceSet', 'addons')}/ns`,
  ],
  [capi('IPAddress', 'ipam'), 'spec.claimRef', NAMED, `${capi('IPAddressClaim', 'ipam')}/ns`],
  [capi('ExtensionConfig', 'runtime'), 'spec.clientConfig.service', FAR, 'Service/far'],

  [
    [infra('AWSCluster'), capi('AWSManagedControlPlane', 'controlplane')],
    'spec.identityRef',
    kinded('AWSClusterRoleIdentity'),
    `${infra('AWSClusterRoleIdentity')}/`,
  ],
  [
    infra('AWSClusterTemplate'),
    'spec.template.spec.identityRef',
    kinded('AWSClusterRoleIdentity'),
    `${infra('AWSClusterRoleIdentity')}/`,
  ],
  [
    infra('AWSClusterRoleIdentity'),
    'spec.sourceIdentityRef',
    kinded('AWSClusterStaticIdentity'),
    `${infra('AWSClusterStaticIdentity')}/`,
  ],
  [infra('AWSClusterStaticIdentity'), 'spec.secretRef', 'x', 'Secret/capa-system'],
  [
    ['AzureCluster', 'AzureManagedControlPlane'].map(infra),
    'spec.identityRef',
    FAR,
    `${infra('AzureClusterIdentity')}/far`,
  ],
  [infra('AzureClusterIdentity'), 'spec.clientSecret', FAR, 'Secret/far'],
  [
    infra('AzureASOManagedCluster'),
    `spec.resources[0].${annotation('serviceoperator.azure.com/credential-from')}`,
    'x',
    SECRET,
  ],
  [infra('VSphereCluster'), 'spec.identityRef', kinded('Secret'), SECRET],
  [
    infra('VSphereCluster'),
    'spec.identityRef',
    kinded('VSphereClusterIdentity'),
    `${infra('VSphereClusterIdentity')}/`,
  ],
  [infra('VSphereClusterIdentity'), 'spec.secretName', 'x', 'Secret/capv-system'],
  [infra('VSphereDeploymentZone'), 'spec.failureDomain', 'x', `${infra('VSphereFailureDomain')}/`],
  [
    ['VSphereMachine', 'VSphereVM'].map(infra),
    'spec.network.devices[0].addressesFromPools[0]',
    kinded('GlobalInClusterIPPool'),
    `${capi('GlobalInClusterIPPool', 'ipam')}/`,
  ],
  [['OpenStackCluster', 'OpenStackMachine', 'OpenStackServer'].map(infra), 'spec.identityRef', NAMED, SECRET],
  [
    infra('OpenStackCluster'),
    'spec.identityRef',
    { name: 'x', type: 'ClusterIdentity' },
    `${infra('OpenStackClusterIdentity')}/`,
  ],
  [infra('OpenStackClusterIdentity'), 'spec.secretRef', FAR, 'Secret/far'],
  [infra('OpenStackMachineTemplate'), 'spec.template.spec.image.imageRef', NAMED, 'Image.openstack.k-orc.cloud/ns'],
  [infra('OpenStackMachine'), 'spec.floatingIPPoolRef', NAMED, `${infra('OpenStackFloatingIPPool')}/ns`],
  [infra('Metal3Machine'), 'spec.dataTemplate', NAMED, `${infra('Metal3DataTemplate')}/ns`],
  [infra('Metal3Machine'), 'spec.userData spec.metaData spec.networkData', NAMED, SECRET],
  [infra('Metal3Machine'), annotation('metal3.io/BareMetalHost'), 'far/x', `${HOST}/far`],
  [['Metal3Data', 'Metal3DataClaim'].map(infra), 'spec.template', NAMED, `${infra('Metal3DataTemplate')}/ns`],
  [infra('Metal3Data'), 'spec.claim', NAMED, `${infra('Metal3DataClaim')}/ns`],
  [HOST, 'spec.bmc.credentialsName', 'x', SECRET],
  [HOST, 'spec.userData spec.networkData', NAMED, SECRET],
  [HOST, 'spec.consumerRef', kinded('Metal3Machine'), `${infra('Metal3Machine')}/ns`],
  [
    [capi('HelmChartProxy', 'addons'), capi('HelmReleaseProxy', 'addons')],
    'spec.credentials.secret spec.tlsConfig.caSecret',
    FAR,
    'Secret/far',
  ],
  [capi('HelmReleaseProxy', 'addons'), 'spec.clusterRef', NAMED, `${capi('Cluster')}/ns`],
];

describe('the reference table', () => {
  const cases = ROWS.flatMap(([kinds, paths, value, target, effect = 'waits']) =>
    [kinds]
      .flat()
      .flatMap((kind) => paths.split(' ').map((path) => [kind, path, value, `${path} → ${target}/x ${effect}`])),
  );

  it.each(cases)('reads %s %s', (kind, path, value, expected) => {
    expect(outline(withField(kind, path, value))).toEqual([expected]);
  });

  it("reads a v1beta1 class's namespace", () => {
    expect(outline(withField(capi('Cluster'), 'spec.topology', { class: 'x', classNamespace: 'far' }))).toEqual([
      `spec.topology.class → ${capi('ClusterClass')}/far/x waits`,
    ]);
  });

  it("finds a controller's namespace from its Provider", () => {
    const provider = object(`${capi('Provider', 'clusterctl')}/moved/infrastructure-aws`, {
      type: 'InfrastructureProvider',
      providerName: 'aws',
    });
    expect(outline(withField(infra('AWSClusterStaticIdentity'), 'spec.secretRef', 'x'), provider)).toEqual([
      'spec.secretRef → Secret/moved/x waits',
    ]);
  });

  it.each([
    [rbac('RoleBinding'), 'subjects[0]', kinded('User')],
    [infra('VSphereMachine'), 'spec.template', 'x'],
    [capi('Machine'), 'status.nodeRef', kinded('Node')],
    [capi('Cluster'), 'spec.topology.workers.machineDeployments[0].class', 'x'],
    [CONTROL_PLANE, 'spec.kubeadmConfigSpec.clusterConfiguration.apiServer.extraEnvs[0].valueFrom.secretKeyRef', NAMED],
    [capi('OtherControlPlane', 'controlplane'), 'spec.vpcCni.env[0].valueFrom.secretKeyRef', NAMED],
    ['Pod', 'spec.volumes', 'not a list'],
    ['Pod', 'spec.imagePullSecrets[0]', null],
  ])('sees no reference in %s %s', (kind, path, value) => {
    expect(outline(withField(kind, path, value))).toEqual([]);
  });
});

describe('guesses for unknown kinds', () => {
  it.each([
    ['spec.auth.secretName', 'x', 'Secret/ns/x'],
    ['spec.users[0].passwordSecretRef', FAR, 'Secret/far/x'],
    ['spec.configMapRefs[0]', NAMED, 'ConfigMap/ns/x'],
    ['spec.storeRef', kinded('Store'), 'Store.x.io/ns/x'],
    ['spec.targetRef', kinded('Service'), 'Service/ns/x'],
  ])('takes %s for a reference, and marks it as a guess', (path, value, target) => {
    const references = referencesOf(withField('A.x.io', path, value));
    expect(references.map((one) => [describeReference(one), one.basis])).toEqual([
      [`${path} → ${target} waits`, 'guessed'],
    ]);
  });

  it.each([
    ['spec.storeRef', NAMED],
    ['spec.gitRef', 'main'],
    ['status.secretName', 'x'],
    ['spec.values.secretName', 'x'],
    ['spec.extraEnvs[0].valueFrom.secretKeyRef', NAMED],
  ])('leaves %s alone', (path, value) => {
    expect(outline(withField('A.x.io', path, value))).toEqual([]);
  });
});

describe('needs that no field spells out', () => {
  const needs = (...input) =>
    referencesOf(...input).flatMap(({ to, ifAbsent }) => (to ? `${to.kind}/${to.name} ${ifAbsent}` : []));
  const labels = { 'cluster.x-k8s.io/cluster-name': 'c' };

  it('has the Namespace, the CRD and a Cluster named by label', () => {
    expect(
      needs(object('A.x.io/ns/a', { labels }), crd('A.x.io'), ...objects(`Namespace//ns ${capi('Cluster')}/ns/c`)),
    ).toEqual(['Namespace/ns fails', 'CustomResourceDefinition/as.x.io fails', 'Cluster/c waits']);
  });

  it("has the LimitRanges of a workload's namespace", () => {
    expect(needs(...objects('Job.batch/ns/j LimitRange/ns/a LimitRange/far/b'))).toEqual(['LimitRange/a misbehaves']);
  });

  it("has the workload behind a webhook's Service", () => {
    const workload = (name) => withField('Deployment.apps', 'spec.template.metadata.labels', { app: name });
    const webhook = withField(admission('ValidatingWebhookConfiguration'), 'webhooks[0].clientConfig.service', {
      name: 'x',
      namespace: 'ns',
    });
    const service = object('Service/ns/x', { spec: { selector: { app: 'hook' } } });
    expect(needs(webhook, service, workload('hook'))).toEqual(['Service/x misbehaves', 'Deployment/from misbehaves']);
    expect(needs(webhook, service, workload('other'))).toEqual(['Service/x misbehaves']);
  });

  it('has the ReferenceGrant for a backend in another namespace', () => {
    expect(
      needs(
        withField(gateway('HTTPRoute'), 'spec.rules[0].backendRefs[0]', FAR),
        object(`${gateway('ReferenceGrant')}/far/g`),
      ),
    ).toEqual(['ReferenceGrant/g waits']);
  });

  it("has a control plane's certificates, unless it owns them", () => {
    const plane = live(`${CONTROL_PLANE}/ns/p`, { labels });
    expect(needs(plane, live('Secret/ns/c-ca'), live('Secret/ns/c-sa', { owners: [plane] }))).toEqual([
      'Secret/c-ca misbehaves',
    ]);
  });
});
