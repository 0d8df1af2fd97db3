import { describe, expect, it } from 'vitest';
import { withTarget } from '../../../src/core/analysis/target';
import { reportOf } from '../../../src/core/export/report';
import { dumpText } from '../../../src/core/transfer/dump';
import { crd, live, object } from '../../support/builders';
import { analysisOf, readingsOf, short } from '../../support/planning';
import { MOVE, READY, SEEN } from '../findings/support';

const CLUSTER = 'Cluster.cluster.x-k8s.io';
const versioned = (version, providerName = 'aws') => ({
  ...object(`Provider.clusterctl.cluster.x-k8s.io/x-system/infrastructure-${providerName}`, {
    type: 'InfrastructureProvider',
    providerName,
  }),
  version,
});
const served = (...versions) => {
  const definition = crd(CLUSTER, { labels: { [SEEN]: '' } });
  definition.spec.versions = versions.map((name) => ({ name: name.replace('-', ''), served: !name.startsWith('-') }));
  return definition;
};
const controller = (...args) =>
  object('Deployment.apps/capi-system/manager', {
    labels: { 'cluster.x-k8s.io/provider': 'cluster-api' },
    spec: { template: { spec: { containers: [{ args }] } } },
  });

const cluster = (spec) => live(`${CLUSTER}/fleet/a`, { spec, status: READY });
const SOURCE = [cluster(), live('Secret/fleet/a-ca'), served('v1'), versioned('v2.9.0')];
const TARGET = [served('v1'), versioned('v2.10.0')];

const against = (source, target, moment = 'before') =>
  reportOf(withTarget(analysisOf(source), analysisOf(target).input, moment, new Map()));
const found = (...given) =>
  against(...given).findings.map(({ severity, code, object }) => `${severity} ${code} ${short(object)}`);

it('is clear about a target that is ready', () => {
  expect(against(SOURCE, TARGET).verdict.status).toBe('clear');
});

it.each([
  ['v2.8.9', 'clusterctl upgrade apply --kubeconfig target.kubeconfig --infrastructure aws:v2.9.0'],
  ['v2.9.0-rc.1', 'clusterctl upgrade apply --kubeconfig target.kubeconfig --infrastructure aws:v2.9.0'],
  ['v9.0.0 gcp', 'clusterctl init --kubeconfig target.kubeconfig --infrastructure aws:v2.9.0'],
])('finds that the provider %s will not do', (theirs, fix) => {
  expect(against(SOURCE, [served('v1'), versioned(...theirs.split(' '))]).findings).toMatchObject([
    { code: 'target-provider', fix },
  ]);
});

it.each([[served('v2')], [served('-v1', 'v2')], [crd('Other.example.com')]])(
  'finds a kind that is not served: %#',
  (definition) => {
    expect(found(SOURCE, [definition, TARGET[1]])).toEqual(['error target-kind Cluster/a']);
  },
);

it('finds a namespace that is being deleted', () => {
  expect(found(SOURCE, [...TARGET, object('Namespace//fleet', { status: { phase: 'Terminating' } })])).toEqual([
    'error target-namespace Cluster/a',
    'error target-namespace Secret/a-ca',
  ]);
});

it.each([
  [['--feature-gates=MachinePool=true,ClusterTopology=false'], 1],
  [[], 1],
  [['--feature-gates', 'ClusterTopology=true'], 0],
])('reads the feature gates %j', (args, errors) => {
  const source = [cluster({ topology: { version: 'v1.33.0' } }), ...SOURCE.slice(1)];
  expect(found(source, [...TARGET, controller(...args)])).toEqual(Array(errors).fill('error target-feature Cluster/a'));
  expect(found(SOURCE, [...TARGET, controller(...args)])).toEqual([]);
});

it('makes assumptions, not errors, of what the dump of the target lacks', () => {
  const source = [cluster({ topology: { version: 'v1.33.0' } }), ...SOURCE.slice(1)];
  const { verdict, findings, assumptions } = against(source, [object('Namespace//default')]);
  expect([verdict.status, findings, assumptions.length]).toEqual(['unknown', [], 3]);
});

describe('a namesake in the target', () => {
  const KEY = btoa('-----BEGIN PRIVATE KEY-----');
  const secret = (value, uid) => object('Secret/fleet/login', { uid, labels: { [MOVE]: '' }, data: { value } });
  const dumped = (one) => JSON.parse(dumpText(readingsOf([one])[0].manifests)).items[0];
  const severities = (ours, theirs) =>
    against([...SOURCE, ours], [...TARGET, theirs]).findings.map(({ severity }) => severity);

  it('is an error if it differs, and a note if it is equal', () => {
    expect([
      severities(secret('YQ==', '1'), secret('Yg==', '2')),
      severities(secret('YQ==', '1'), secret('YQ==', '2')),
    ]).toEqual([['error'], ['note']]);
  });

  it('is told apart by a digest if it holds a private key, even against a backup', () => {
    expect(severities(dumped(secret(KEY, '1')), dumped(secret(`${KEY}AAAA`, '2')))).toEqual(['error']);
    expect(against([...SOURCE, secret(KEY, '1')], [...TARGET, dumped(secret(KEY, '2'))]).verdict.status).toBe('clear');
  });

  it('is an assumption if it holds a password, of which a dump has no digest', () => {
    const [ours, theirs] = [secret('YQ==', '1'), secret('Yg==', '2')].map(dumped);
    expect(JSON.stringify(ours)).not.toMatch(/YQ==|digest/);
    expect(against([...SOURCE, ours], [...TARGET, theirs]).verdict.status).toBe('unknown');
  });

  it('is another Cluster if its API server is another', () => {
    const at = (host, uid) =>
      object(`${CLUSTER}/fleet/a`, { uid, spec: { controlPlaneEndpoint: { host } }, status: READY });
    expect(found([at('one', '1'), ...SOURCE.slice(1)], [...TARGET, at('two', '2')])).toEqual([
      'error target-conflict Cluster/a',
    ]);
    expect(found([at('one', '1'), ...SOURCE.slice(1)], [...TARGET, at('one', '2')])).toEqual([
      'error managed-twice Cluster/a',
    ]);
  });
});

it.each(['before', 'after'])('lets a credential that the target holds settle the finding, %s the move', (moment) => {
  const spec = { files: [{ contentFrom: { secret: { name: 'login' } } }] };
  const source = [
    ...SOURCE,
    live('KubeadmConfig.bootstrap.cluster.x-k8s.io/fleet/k', { owners: [SOURCE[0]], spec }),
    live('Secret/fleet/login'),
  ];
  const about = (target) => found(source, target, moment).filter((line) => line.includes('login'));
  expect([about(TARGET), about([...TARGET, object('Secret/fleet/login', { uid: 'theirs' })])]).toEqual([
    ['error left-behind Secret/login'],
    ['note left-behind Secret/login'],
  ]);
});

it('does not let a credential that the target is deleting settle a missing reference', () => {
  const spec = { files: [{ contentFrom: { secret: { name: 'login' } } }] };
  const source = [...SOURCE, live('KubeadmConfig.bootstrap.cluster.x-k8s.io/fleet/k', { owners: [SOURCE[0]], spec })];
  const lasting = object('Secret/fleet/login', { uid: 'theirs' });
  const terminating = { ...lasting, metadata: { ...lasting.metadata, deletionTimestamp: '2026-01-01T00:00:00Z' } };
  const isMissing = (theirs) => found(source, [...TARGET, theirs]).some((line) => line.includes('missing-reference'));
  expect([isMissing(lasting), isMissing(terminating)]).toEqual([false, true]);
});
