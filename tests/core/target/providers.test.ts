import { describe, expect, it } from 'vitest';
import { crd, live, object } from '../../support/builders';
import { against, byClusterctl, byOperator, byTurtles, CLUSTER, cluster, lines, served } from './support';

const AWS = 'AWSCluster.infrastructure.cluster.x-k8s.io';
const CRDS = [served(CLUSTER, ['v1beta2'])];
const side = (by, aws) => [...CRDS, by('cluster-api', 'v1.12.0'), ...(aws ? [by('aws', aws)] : [])];
const source = (by, ...more) => [cluster(), ...side(by, 'v2.9.0'), ...more];
const errorsIn = ({ findings }) => findings.filter(({ severity }) => severity === 'error');

describe.each([
  ['clusterctl', byClusterctl],
  ['the operator', byOperator],
  ['Turtles', byTurtles],
])('a source that %s installed', (_, ours) => {
  it.each([
    [byClusterctl, /^clusterctl init .* --infrastructure aws:v2.9.0$/],
    [byOperator, /"kind":"InfrastructureProvider","metadata":{"name":"aws",.*"version":"v2.9.0".*\| kubectl --kube/],
    [byTurtles, /"kind":"CAPIProvider".*"spec":{"name":"aws","type":"infrastructure","version":"v2.9.0"}/],
  ])("gets a missing provider from the target's installer: %#", (theirs, fix) => {
    expect(errorsIn(against(source(ours), side(theirs)))).toMatchObject([
      { severity: 'error', code: 'target-provider', fix: expect.stringMatching(fix) },
    ]);
  });

  it.each([
    [byClusterctl, /^clusterctl upgrade apply .* aws:v2.9.0$/],
    [byOperator, /-n aws-system patch infrastructureprovider.operator.cluster.x-k8s.io aws .*"version":"v2.9.0"/],
    [byTurtles, /patch capiprovider.turtles-capi.cattle.io mine .*"version":"v2.9.0"/],
  ])("has an older provider upgraded by the target's installer: %#", (theirs, fix) => {
    expect(errorsIn(against(source(ours), side(theirs, 'v2.8.0')))).toMatchObject([
      { severity: 'error', fix: expect.stringMatching(fix) },
    ]);
  });

  it('is content with a newer one from clusterctl', () => {
    expect(lines(against(source(ours), side(byClusterctl, 'v2.10.0')))).toEqual([]);
  });
});

it("warns that clusterctl refuses the operator's target, and only before a move from clusterctl's source", () => {
  const target = side(byOperator, 'v2.9.0');
  const { findings } = against(source(byClusterctl), target);
  expect(findings).toMatchObject(
    Array(2).fill({ severity: 'warning', fix: expect.stringMatching(/^moveorder move .* -n fleet$/) }),
  );
  expect(lines(against(source(byOperator), target))).toEqual([]);
  expect(lines(against(source(byClusterctl), target, { moment: 'after' })).join()).not.toContain('target-provider');
});

it.each([
  [{ installedVersion: 'v2.8.0' }, 'has v2.8.0'],
  [{ observedGeneration: 1 }, 'not installed it yet'],
  [{ installedVersion: 'v2.9.0', conditions: [{ type: 'Ready', status: 'False' }] }, 'not Ready'],
])('goes by what the operator has installed, and not by what it is asked for: %j', (status, message) => {
  const target = [...side(byOperator), byOperator('aws', 'v2.9.0', status)];
  expect(against(source(byOperator), target).findings).toMatchObject([
    { severity: 'error', message: expect.stringContaining(message) },
  ]);
});

it('believes the operator over a record that clusterctl has left behind', () => {
  const target = [...side(byOperator, 'v2.9.0'), byClusterctl('aws', 'v2.1.0')];
  expect(lines(against(source(byOperator), target))).toEqual([]);
});

it("only notes a provider of the operator's to which nothing that moves belongs", () => {
  const definition = served(AWS, ['v1'], { 'cluster.x-k8s.io/provider': 'infrastructure-aws' });
  const used = live(`${AWS}/fleet/a`, { owners: [cluster()] });
  const severityOf = (objects) =>
    against(objects, side(byOperator)).findings.find(({ code }) => code === 'target-provider').severity;
  expect([
    severityOf(source(byOperator, definition)),
    severityOf(source(byOperator, definition, used)),
    severityOf(source(byClusterctl, definition)),
  ]).toEqual(['note', 'error', 'error']);
});

it("does not take a provider for absent where a dump lacks the operator's objects", () => {
  const record = JSON.stringify({ namespace: 'fleet', unlisted: {}, lacks: ['Provider.clusterctl.cluster.x-k8s.io'] });
  const older = [
    ...CRDS,
    crd('CoreProvider.operator.cluster.x-k8s.io'),
    object('Namespace//fleet', { annotations: { 'moveorder/dump': record } }),
  ];
  const result = against(source(byClusterctl), older);
  expect([lines(result), result.verdict.status]).toEqual([[], 'unknown']);
});

it('says so if a version is not known', () => {
  const result = against(source(byOperator), [...side(byOperator), byOperator('aws', undefined, null)]);
  expect([lines(result), JSON.stringify(result.assumptions)]).toEqual([
    [],
    expect.stringContaining('has infrastructure-aws at'),
  ]);
});

describe('two generations of Cluster API', () => {
  const OLD = { crd: served(CLUSTER, ['v1beta1']), core: byClusterctl('cluster-api', 'v1.10.2') };
  const NEW = { crd: served(CLUSTER, ['v1beta1', 'v1beta2']), core: byClusterctl('cluster-api', 'v1.11.0') };
  const skew = (...given) =>
    against(...given)
      .findings.filter(({ cause }) => cause === 'contract')
      .map(({ severity, object }) => `${severity} ${object.split('.')[0]}`);

  it.each([
    [[OLD.crd, OLD.core], [NEW.crd, NEW.core], 'warning Provider'],
    [[OLD.core], [NEW.core], 'warning Provider'],
    [[OLD.crd], [NEW.crd], 'warning Cluster'],
    [[], [NEW.crd], 'warning Cluster'],
    [[byOperator('cluster-api', 'v1.9.0')], [byTurtles('cluster-api', 'v1.12.0')], 'warning CoreProvider'],
    [[OLD.crd], [served(CLUSTER, ['v1beta2'])], 'error Cluster'],
  ])('are found by whatever the dumps show: %#', (ours, theirs, finding) => {
    expect(skew([cluster('v1beta1'), ...ours], theirs)).toEqual([finding]);
  });

  it('cannot be crossed backwards', () => {
    expect(skew([cluster(), NEW.crd], [OLD.crd])).toEqual(['error Cluster']);
  });

  it.each([
    ['v1.5.3', 'warning'],
    ['v1.6.0', 'error'],
  ])('can be crossed from v1alpha4 to %s with a %s', (version, severity) => {
    expect(skew([cluster('v1alpha4')], [byClusterctl('cluster-api', version)])).toEqual([`${severity} Cluster`]);
  });

  it('are not seen in newer releases of one, in a converted Cluster, or after the move', () => {
    const converted = cluster('v1beta1', { annotations: { 'cluster.x-k8s.io/conversion-data': '{}' } });
    expect([
      skew([cluster('v1beta1'), OLD.crd, byClusterctl('cluster-api', 'v1.7.0')], [OLD.crd, OLD.core]),
      skew([converted], [NEW.crd]),
      skew([cluster('v1beta1'), OLD.crd], [NEW.crd], { moment: 'after' }),
    ]).toEqual([[], [], []]);
  });

  it.each([
    ['v1beta2', []],
    ['v1beta1', []],
    ['v1alpha4', ['error target-provider AWSCluster/a']],
  ])("hold the target's provider for %s against its Cluster API", (contract, findings) => {
    const infrastructureRef = { apiGroup: 'infrastructure.cluster.x-k8s.io', kind: 'AWSCluster', name: 'a' };
    const objects = [
      cluster('v1beta2', { spec: { infrastructureRef } }),
      live(`${AWS}/fleet/a`, { owners: [cluster()] }),
    ];
    const target = [NEW.crd, served(AWS, ['v1'], { [`cluster.x-k8s.io/${contract}`]: 'v1' })];
    expect(lines(against(objects, target))).toEqual(findings);
  });
});

it('has the operator switch a feature gate on, and keeps the others as they are', () => {
  const controller = object('Deployment.apps/capi-system/manager', {
    labels: { 'cluster.x-k8s.io/provider': 'cluster-api' },
    spec: {
      template: { spec: { containers: [{ args: ['--feature-gates=MachinePool=false,ClusterTopology=false'] }] } },
    },
  });
  const objects = [cluster('v1beta2', { spec: { topology: { version: 'v1.33.0' } } }), ...side(byOperator)];
  const result = against(objects, [...side(byOperator), controller]);
  expect(result.findings).toMatchObject([
    { fix: expect.stringMatching(/patch coreprovider.*"featureGates":{"MachinePool":false,"ClusterTopology":true}/) },
  ]);
  expect(result.notMoved).toEqual([]);
});
