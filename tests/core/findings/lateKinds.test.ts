import { describe, expect, it } from 'vitest';
import { analysisOf, read, reportBeside, short } from '../../support/planning';
import { afterFix, CAPI, cluster, crd, firstFinding, found, INFRA, live, manifest, READY } from './support';

const RBAC = 'rbac.authorization.k8s.io/v1';
const hazards = (input, preset, more) => found(input, { preset, ...more }).filter((line) => line.includes('hazard'));
const workload = (apiVersion, kind, name, pod, rest) =>
  manifest(apiVersion, kind, name, { spec: { template: { spec: pod } }, ...rest });

describe('a kind that a package brings', () => {
  const release = (chart) =>
    manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'x', { spec: { chart: { spec: { chart } } } });
  const pool = manifest('metallb.io/v1beta1', 'IPAddressPool', 'lan');

  it("fails Flux's dry run beside the release", () => {
    expect(hazards([release('metallb'), pool], 'flux')).toEqual(['warning order-hazard IPAddressPool/lan']);
    const rule = manifest('monitoring.coreos.com/v1', 'PrometheusRule', 'up');
    expect(hazards([release('kube-prometheus-stack'), rule], 'flux')).toHaveLength(1);
  });

  it('is quiet for another chart, and in another folder', () => {
    expect(hazards([release('podinfo'), pool], 'flux')).toEqual([]);
    const files = [
      read(JSON.stringify(release('metallb')), 'app/release.yaml'),
      read(JSON.stringify(pool), 'config/pool.yaml'),
    ];
    expect(hazards(files, 'flux')).toEqual([]);
  });
});

describe('a kind that an operator registers', () => {
  const input = (verbs) => [
    manifest('v1', 'ServiceAccount', 'queue'),
    manifest(RBAC, 'ClusterRole', 'queue', {
      namespace: '',
      rules: [
        { apiGroups: ['apiextensions.k8s.io'], resources: ['customresourcedefinitions'], verbs },
        { apiGroups: ['queue.example.com', 'monitoring.coreos.com'], resources: ['*'], verbs: ['*'] },
      ],
    }),
    manifest(RBAC, 'ClusterRoleBinding', 'queue', {
      namespace: '',
      roleRef: { kind: 'ClusterRole', name: 'queue' },
      subjects: [{ kind: 'ServiceAccount', name: 'queue', namespace: 'fleet' }],
    }),
    workload('apps/v1', 'Deployment', 'queue-operator', { serviceAccountName: 'queue' }),
    manifest('queue.example.com/v1', 'Topic', 'orders'),
    manifest('monitoring.coreos.com/v1', 'ServiceMonitor', 'queue'),
  ];

  it.each(['tilt', 'kustomize', 'helm', 'argocd', 'flux'])('is too early under %s', (preset) => {
    expect(hazards(input(['create']), preset)).toEqual(['warning order-hazard Topic/orders']);
  });

  it('is quiet if the operator only reads CRDs', () => {
    expect(hazards(input(['get', 'list']), 'tilt')).toEqual([]);
  });
});

it('a constraint right after its template is too early for kubectl', () => {
  const template = manifest('templates.gatekeeper.sh/v1', 'ConstraintTemplate', 'labels', {
    namespace: '',
    spec: { crd: { spec: { names: { kind: 'Labels' } } } },
  });
  const constraint = manifest('constraints.gatekeeper.sh/v1beta1', 'Labels', 'team', { namespace: '' });
  const order = { first: [{ kind: 'ConstraintTemplate' }], last: [] };
  expect(hazards([template, constraint], 'kustomize', { order })).toEqual(['error order-hazard Labels/team']);
  const early = firstFinding([template, constraint], {
    preset: 'kustomize',
    order: { first: [{ kind: 'Labels' }], last: [] },
  });
  expect([early.fixes, early.fix]).toEqual([[], expect.stringContaining('condition=Established')]);
});

// Neither a dump nor a link keeps a command.
it.each([
  ['argocd', 'post-install', ['error Deployment/web']],
  ['helm', 'post-install', ['warning Deployment/web']],
  ['helm', 'pre-install', []],
])('under %s, a Secret that a %s Job makes gives %j', (preset, hook, expected) => {
  const command = ['sh', '-c', 'kubectl create secret tls web-tls --cert=a --key=b'];
  const input = [
    workload('apps/v1', 'Deployment', 'web', { volumes: [{ secret: { secretName: 'web-tls' } }] }),
    workload('batch/v1', 'Job', 'certs', { containers: [{ command }] }, { annotations: { 'helm.sh/hook': hook } }),
  ];
  const { findings } = analysisOf(input, { preset }).review;
  expect(findings.map(({ severity, object }) => `${severity} ${short(object.id)}`)).toEqual(expected);
});

it.each([
  ['argocd', 'post-install', ['job', 'migrate'], ['error']],
  ['helm', 'post-install', ['kubectl wait --for=condition=complete job/migrate'], ['warning']],
  ['helm', 'pre-install', ['job', 'migrate'], []],
  ['helm', 'post-install', ['service', 'migrate'], []],
])('under %s, waiting for a %s Job by %j gives %j', (preset, hook, args, expected) => {
  const input = [
    workload('apps/v1', 'Deployment', 'web', { initContainers: [{ args }] }),
    workload('batch/v1', 'Job', 'migrate', {}, { annotations: { 'helm.sh/hook': hook } }),
  ];
  expect(analysisOf(input, { preset }).review.findings.map(({ severity }) => severity)).toEqual(expected);
});

describe('a Velero restore', () => {
  it("needs a claim's upload first, as its own order has it", () => {
    const input = [
      live('v1', 'PersistentVolumeClaim', 'data', { annotations: { 'velero.io/data-upload-name': 'velero/nightly' } }),
      live('velero.io/v2alpha1', 'DataUpload', 'nightly', { namespace: 'velero' }),
    ];
    const order = { first: [{ kind: 'PersistentVolumeClaim' }], last: [] };
    expect(hazards(input, 'velero', { order })).toEqual(['warning order-hazard PersistentVolumeClaim/data']);
    expect(hazards(input, 'velero')).toEqual([]);
  });

  it('must not bring a running Cluster before its Machines', () => {
    const order = { first: [{ kind: 'Cluster' }], last: [] };
    const input = (spec) => [cluster('a', { spec }), live(CAPI, 'Machine', 'm', { spec: { clusterName: 'a' } })];
    expect(hazards(input({}), 'velero', { order })).toEqual(['warning order-hazard Cluster/a']);
    expect(hazards(input({ paused: true }), 'velero', { order })).toEqual([]);
    expect(hazards(input({}), 'velero')).toEqual([]);
  });

  it("meets the webhook that the same cluster still has, while that one's Service is still to come", () => {
    const home = live('v1', 'Namespace', 'kube-system', { namespace: '' });
    const service = live('v1', 'Service', 'checker');
    const rules = [{ operations: ['CREATE'], apiGroups: [''], resources: ['configmaps'] }];
    const webhooks = live('admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration', 'checker', {
      namespace: '',
      webhooks: [{ rules, clientConfig: { service: { namespace: 'fleet', name: 'checker' } } }],
    });
    const alarms = (target) =>
      reportBeside([home, service, live('v1', 'ConfigMap', 'notes')], [home, webhooks, ...target], { preset: 'velero' })
        .findings.filter(({ severity }) => severity !== 'note')
        .map(({ code, object }) => `${code} ${short(object)}`);
    expect(alarms([])).toEqual(['target-refuses ConfigMap/notes']);
    expect(alarms([service])).toEqual([]);
  });
});

it.each([
  [{}, ['warning order-hazard Kustomization/secrets']],
  [{ wait: true }, []],
  [{ healthChecks: [{ name: 'login' }] }, []],
])("with %j, a dependency's health expressions give %j", (rest, expected) => {
  const kustomization = (name, spec) => manifest('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', name, { spec });
  const input = [
    kustomization('secrets', { healthCheckExprs: [{ kind: 'ExternalSecret' }], ...rest }),
    kustomization('app', { dependsOn: [{ name: 'secrets' }] }),
  ];
  expect(hazards(input, 'flux')).toEqual(expected);
});

describe('a move', () => {
  it("has the Cluster's CRD labelled where clusterctl cannot see an owner that is there", () => {
    const part = live(INFRA, 'DockerCluster', 'a', { owners: [cluster('a')] });
    const input = [crd('cluster.x-k8s.io', 'Cluster'), cluster('a'), part];
    expect(firstFinding(input).fix).toBe('kubectl label crd clusters.cluster.x-k8s.io clusterctl.cluster.x-k8s.io=');
    expect(afterFix(input)).toEqual([]);
  });

  it('reads the field that v1alpha3 has for an initialized control plane', () => {
    const status = {
      infrastructureReady: true,
      controlPlaneInitialized: true,
      conditions: [{ type: 'Ready', status: 'True' }],
    };
    expect(found([cluster('a', { status })])).toEqual([]);
  });

  it('abandons what refers to a part of the Cluster', () => {
    const machine = live(INFRA, 'MetalMachine', 'm', { owners: [cluster('a')] });
    const spec = { metalMachineRef: { namespace: 'fleet', name: 'm' } };
    const binding = live(INFRA, 'ServerBinding', 'b', { namespace: '', spec });
    expect(found([cluster('a'), machine, binding])).toEqual(['warning abandoned ServerBinding/b']);
  });

  it('does not advise waiting for a Cluster that runs already', () => {
    const conditions = [
      { type: 'Ready', status: 'True' },
      { type: 'ControlPlaneInitialized', status: 'False' },
    ];
    expect(firstFinding([cluster('a', { status: { ...READY, conditions } })]).fix).toContain('waiting will not help');
  });
});
