import { describe, expect, it } from 'vitest';
import { read, report } from '../../support/planning';
import {
  afterFix,
  CAPI,
  cluster,
  configMap,
  crd,
  firstFinding,
  found,
  INFRA,
  live,
  manifest,
  READY,
  reader,
  SEEN,
  secret,
  widget,
} from './support';

const a = cluster();
const asBackup = (objects) =>
  objects.map((one) => read(JSON.stringify(one), `${one.kind}_fleet_${one.metadata.name}.yaml`));

describe('paused', () => {
  const annotations = { 'cluster.x-k8s.io/paused': '' };

  it.each([
    ['Cluster/a', cluster('a', { spec: { paused: true } })],
    ['Cluster/a', cluster('a', { annotations, spec: { paused: true } })],
    ['ClusterClass/c', live(CAPI, 'ClusterClass', 'c', { annotations })],
  ])('blocks on %s until the fix unpauses it', (name, object) => {
    expect(found([object])).toEqual([`error paused ${name}`]);
    expect(afterFix([object])).toEqual([]);
  });

  it('is quiet in a backup, and about another namespace', () => {
    expect(found(asBackup([cluster('a', { spec: { paused: true } })]))).toEqual([]);
    expect(found([a, cluster('b', { namespace: 'other', spec: { paused: true } })], { namespace: 'fleet' })).toEqual(
      [],
    );
  });
});

describe('not-provisioned', () => {
  const spec = { controlPlaneRef: { apiGroup: 'example.com', kind: 'Plane', name: 'p' } };
  const v1beta1 = (status) => ({ ...cluster('a', { spec, status }), apiVersion: 'cluster.x-k8s.io/v1beta1' });
  const blocks = (object) => found([object]).includes('error not-provisioned Cluster/a');

  it('knows the status fields of both API versions', () => {
    const ready = { infrastructureReady: true, controlPlaneReady: true, conditions: READY.conditions };
    expect([cluster('a', { spec }), v1beta1(ready)].map(blocks)).toEqual([false, false]);
    const unready = [
      cluster('a', { spec, status: { ...READY, initialization: { controlPlaneInitialized: true } } }),
      cluster('a', { spec, status: { ...READY, initialization: { infrastructureProvisioned: true } } }),
      cluster('a', { spec, status: { ...READY, conditions: [{ type: 'ControlPlaneInitialized', status: 'False' }] } }),
      v1beta1({ ...ready, infrastructureReady: false }),
      v1beta1({ ...ready, controlPlaneReady: false }),
    ];
    expect(unready.map(blocks)).toEqual([true, true, true, true, true]);
  });

  it('blocks on a Machine without a node', () => {
    const machine = (name, status) => live(CAPI, 'Machine', name, { owners: [a], status });
    expect(found([a, machine('up', { nodeRef: { name: 'n' } }), machine('new', { phase: 'Pending' })])).toEqual([
      'error not-provisioned Machine/new',
    ]);
  });

  it('is quiet for a template, and an assumption for a dump without any status', () => {
    expect(found([manifest(CAPI, 'Cluster', 'a')])).toEqual([]);
    const result = report([cluster('a', { status: undefined })]);
    expect(result.findings).toEqual([]);
    expect(result.assumptions).toContainEqual(expect.stringContaining('cannot show whether they are provisioned'));
  });
});

describe('move-aborts', () => {
  it('finds an ownerReference to a Cluster that is gone', () => {
    const input = [a, configMap('leftover', { owners: [cluster('gone')] })];
    expect(found(input)).toEqual(['error move-aborts ConfigMap/leftover']);
    expect(afterFix(input)).toEqual([]);
  });

  it('finds a class that cannot be fetched, but not in a template', () => {
    const spec = { topology: { classRef: { name: 'c', namespace: 'platform' } } };
    expect(found([cluster('a', { spec })])).toEqual(['error move-aborts Cluster/a']);
    expect(found([manifest(CAPI, 'Cluster', 'a', { spec })])).toEqual(['note missing-reference Cluster/a']);
  });

  it('finds a skipped Cluster', () => {
    const owner = widget('env');
    const input = [owner, cluster('a', { owners: [owner] })];
    expect(found(input)).toEqual(['error stranded Cluster/a', 'error move-aborts Cluster/a']);
    expect(afterFix(input)).toEqual([]);
  });
});

it('block-move is only a note', () => {
  const annotations = { [`${SEEN}/block-move`]: 'true' };
  expect(found([a, live(INFRA, 'AzureCluster', 'a', { owners: [a], annotations })])).toEqual([
    'note block-move AzureCluster/a',
  ]);
});

it('pause-blind finds a claim that names no Cluster', () => {
  const claim = (name, rest) => live('ipam.cluster.x-k8s.io/v1beta2', 'IPAddressClaim', name, { owners: [a], ...rest });
  const input = [
    a,
    claim('blind'),
    claim('field', { spec: { clusterName: 'a' } }),
    claim('label', { labels: { 'cluster.x-k8s.io/cluster-name': 'a' } }),
  ];
  expect(found(input)).toEqual(['error pause-blind IPAddressClaim/blind']);
  expect(afterFix(input)).toEqual([]);
});

it('status-lost finds a host whose status nothing saves', () => {
  const host = (name, rest) =>
    live('metal3.io/v1alpha1', 'BareMetalHost', name, { status: { provisioning: { state: 'provisioned' } }, ...rest });
  const input = [
    a,
    crd('metal3.io', 'BareMetalHost', [SEEN, `${SEEN}/move`]),
    live(INFRA, 'Metal3Machine', 'm', { owners: [a] }),
    host('bare'),
    host('external', { status: { provisioning: { state: 'externally provisioned' } } }),
    host('saved', { annotations: { 'baremetalhost.metal3.io/status': '{}' } }),
    host('claimed', { spec: { consumerRef: { kind: 'Metal3Machine', name: 'm' } } }),
  ];
  expect(found(input)).toEqual(['error status-lost BareMetalHost/bare']);
  expect(afterFix(input)).toEqual([]);
});

describe('duplicate', () => {
  const password = (value) => manifest('v1', 'Secret', 's', { stringData: { password: value } });

  it('gives both places and neither value', () => {
    const { code, message } = firstFinding([password('one'), password('two')]);
    expect([code, message]).toEqual([
      'duplicate',
      'Only one definition of Secret s can count. It is defined at input.yaml, line 3, and differently at input.yaml, line 1. This plan uses the former.',
    ]);
  });

  it('is quiet about equal copies and overlapping dumps', () => {
    expect(found([password('one'), password('one')])).toEqual([]);
    expect(found([a, secret('s'), secret('s', { labels: { later: 'yes' } })])).toEqual([]);
  });
});

describe('missing-reference', () => {
  it('is a warning in a live dump, and a note in a backup or where no Secret was dumped', () => {
    const input = [a, reader(a, 'login'), secret('a-ca')];
    expect(found(input)).toEqual(['warning missing-reference KubeadmConfig/boot']);
    expect(found(asBackup(input))).toEqual(['note missing-reference KubeadmConfig/boot']);
    expect(found(input.slice(0, 2))).toEqual(['note missing-reference KubeadmConfig/boot']);
  });

  it('is quiet about built-in, optional and produced targets', () => {
    const volumes = [
      { secret: { secretName: 'tls' } },
      { secret: { secretName: 'vault' } },
      { configMap: { name: 'extra', optional: true } },
      { configMap: { name: 'kube-root-ca.crt' } },
    ];
    const input = [
      manifest('v1', 'Pod', 'p', {
        spec: { serviceAccountName: 'default', priorityClassName: 'system-node-critical', volumes },
      }),
      manifest('cert-manager.io/v1', 'Certificate', 'c', { spec: { secretName: 'tls' } }),
      manifest('external-secrets.io/v1', 'ExternalSecret', 'vault'),
      manifest('rbac.authorization.k8s.io/v1', 'RoleBinding', 'b', {
        roleRef: { kind: 'ClusterRole', name: 'view' },
        subjects: [{ kind: 'ServiceAccount', name: 'later' }],
      }),
    ];
    expect(found(input)).toEqual([]);
    expect(found([a, secret('a-ca'), reader(a, 'a-kubeconfig'), reader(a, 'a-md-azure-json', 'azure')])).toEqual([]);
  });
});

describe('the verdict', () => {
  const whole = [a, secret('a-ca'), crd('cluster.x-k8s.io', 'Cluster', [SEEN])];

  it('is clear only when the input can show it', () => {
    expect(report(whole).verdict).toEqual({ status: 'clear', summary: expect.stringMatching(/^No problem found/) });
  });

  it.each([
    ['no Secrets', [whole[0], whole[2]], 'kubectl get secrets -A'],
    ['no CRDs', whole.slice(0, 2), 'kubectl get crd'],
    ['a backup', asBackup(whole.slice(0, 2)), 'kubectl get -A'],
    ['a template', [manifest(CAPI, 'Cluster', 'a'), whole[2]], 'kubectl get -A'],
  ])('names the command that settles %s', (_, input, command) => {
    const { verdict, assumptions } = report(input);
    expect(verdict.status).toBe('unknown');
    expect(assumptions).toEqual([expect.stringContaining(command)]);
  });

  it('is not clear while part of the input is unread', () => {
    expect(report([...whole, { kind: 'Broken' }]).verdict.status).toBe('unknown');
  });
});
