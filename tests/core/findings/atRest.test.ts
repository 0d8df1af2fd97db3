import { describe, expect, it } from 'vitest';
import { report, reportBeside, short } from '../../support/planning';
import { CAPI, cluster, crd, firstFinding, found, live, READY, SEEN, secret } from './support';

const conditions = (statuses) => Object.entries(statuses).map(([type, status]) => ({ type, status }));
const withMeta = (object, metadata) => ({ ...object, metadata: { ...object.metadata, ...metadata } });
const running = (statuses = { Available: 'True' }, rest = {}) =>
  cluster('a', { status: { ...READY, conditions: [...READY.conditions, ...conditions(statuses)] }, ...rest });
const part = (apiVersion, kind, spec, status) =>
  live(apiVersion, kind, 'part', { owners: [cluster('a')], spec, status });
const controlPlane = (spec, status) => part('controlplane.cluster.x-k8s.io/v1beta1', 'RKE2ControlPlane', spec, status);
const machine = (status = { nodeRef: { name: 'node' } }) => part(CAPI, 'Machine', {}, status);

describe('before a move', () => {
  it.each([
    [
      '1 of 3 replicas up to date',
      part(CAPI, 'MachineDeployment', { replicas: 3 }, { replicas: 3, upToDateReplicas: 1 }),
    ],
    ['from 2 replicas to 5', part(CAPI, 'MachinePool', { replicas: 5 }, { replicas: 2 })],
    ['from v1.32.8 to v1.33.4', controlPlane({ version: 'v1.33.4+rke2r1' }, { version: 'v1.32.8+rke2r1' })],
    ['is rolling out', controlPlane({}, { v1beta2: { conditions: conditions({ RollingOut: 'True' }) } })],
    ['is being updated', controlPlane({}, { conditions: conditions({ EKSControlPlaneUpdating: 'True' }) })],
    ['no controller has seen', withMeta(controlPlane({}, { observedGeneration: 1500 }), { generation: 1501 })],
  ])('warns: %s', (words, object) => {
    const { code, severity, message } = firstFinding([running(), object]);
    expect([code, severity]).toEqual(['not-at-rest', 'warning']);
    expect(message).toContain(words);
  });

  it.each([
    controlPlane({ replicas: 3, version: 'v1.33.0' }, { replicas: 3, updatedReplicas: 3, version: 'v1.33.4' }),
    part(CAPI, 'MachineSet', { replicas: 0 }, { replicas: 0, conditions: conditions({ ScalingUp: 'False' }) }),
    withMeta(controlPlane({}, {}), { generation: 4 }),
    part('example.com/v1', 'Widget', { replicas: 2 }, { replicas: 1 }),
  ])('is quiet at rest: %#', (object) => {
    expect(found([running(), object]).filter((line) => line.includes('not-at-rest'))).toEqual([]);
  });

  it('does not take the pause for a change', () => {
    const paused = withMeta(running({ TopologyReconciled: 'False' }, { spec: { paused: true } }), { generation: 2 });
    paused.status.observedGeneration = 1;
    expect(found([paused])).toEqual(['error paused Cluster/a']);
  });

  it('refuses a Machine that is being deleted, as the move does, and never advises deleting it', () => {
    const going = (status) => withMeta(machine(status), { deletionTimestamp: '2026-01-01T00:00:00Z' });
    expect(found([running(), going()])).toEqual(['error not-restorable Machine/part']);
    expect(report([running(), going({})]).findings.map(({ fix }) => fix.slice(0, 21))).toEqual(
      Array(2).fill('Wait until it is gone'),
    );
  });

  it('notes a Cluster that is not Available', () => {
    expect(found([running({ Available: 'False' })])).toEqual(['note unwell Cluster/a']);
  });
});

const copies = (objects) =>
  JSON.parse(JSON.stringify(objects).replaceAll('"uid-', '"copy-')).concat(crd('cluster.x-k8s.io', 'Cluster', [SEEN]));

describe('after a move', () => {
  const source = [running(), machine({ nodeRef: { name: 'node' }, conditions: conditions({ NodeReady: 'True' }) })];
  const verified = (target, before = source) => reportBeside(before, copies(target), { moment: 'after' });
  const lines = (...sides) =>
    verified(...sides)
      .findings.filter(({ code }) => code !== 'target-kind')
      .map(({ severity, code, object }) => `${severity} ${code} ${short(object)}`);

  it('finds what was well and is not', () => {
    expect(lines(source)).toEqual([]);
    expect(lines([running({ Available: 'False' }), source[1]])).toEqual(['error unwell Cluster/a']);
    expect(lines([running({}), source[1]])).toEqual(['error unwell Cluster/a']);
    expect(lines([running(), machine({ phase: 'Provisioned' })])).toEqual(['error unwell Machine/part']);
    const silent = machine({ nodeRef: { name: 'node' }, conditions: conditions({ NodeReady: 'Unknown' }) });
    expect(lines([running(), silent])).toEqual(['error unwell Machine/part']);
  });

  it('does not blame the move for what was unwell before', () => {
    expect(lines([running({ Available: 'False' })], [running({ Available: 'False' })])).toEqual([]);
    expect(lines([running({ Available: 'False', Ready: 'True' })], [running({ Ready: 'True' })])).toEqual([]);
  });

  it('warns of a rollout that the move has set off', () => {
    expect(lines([running({ Available: 'True', RollingOut: 'True' }), source[1]])).toEqual([
      'warning not-at-rest Cluster/a',
    ]);
  });

  it('cannot tell while no controller has written a status', () => {
    const { assumptions } = verified(source.map(({ status: _, ...rest }) => rest));
    expect(assumptions).toContainEqual(expect.stringContaining('cannot show that its controllers have taken over'));
  });
});

describe('advice', () => {
  it('never says to delete a part of a Cluster that runs twice, and still does for another Cluster', () => {
    const endpoint = { spec: { controlPlaneEndpoint: { host: '10.0.0.1', port: 6443 } } };
    const other = live(CAPI, 'Machine', 'other', { owners: [cluster('b')], status: {} });
    const input = [running(undefined, endpoint), machine({}), cluster('b'), other];
    const { findings } = reportBeside(input, copies([running(undefined, endpoint)]));
    const adviceOn = (name) => findings.find(({ code, object }) => code === 'not-provisioned' && object.endsWith(name));
    expect(findings[0].code).toBe('managed-twice');
    expect(adviceOn('part').fix).toMatch(/^Delete nothing.*managed-twice/);
    expect(adviceOn('other').fix).toContain('delete it if it is stuck');
    expect(adviceOn('other').cause).not.toBe(adviceOn('part').cause);
  });

  it('never says to wait or to delete beside "leave it paused"', () => {
    const annotations = { 'clusterctl.cluster.x-k8s.io/delete-for-move': '' };
    const input = [running(undefined, { spec: { paused: true } }), withMeta(machine({}), { annotations })];
    expect(report(input).findings.map(({ fix }) => fix.slice(0, 14))).toEqual(['Leave it pause', 'Delete nothing']);
  });
});

it('says in a clear verdict what it covers', () => {
  const { status, summary } = report([crd('cluster.x-k8s.io', 'Cluster', [SEEN]), running(), secret('a-ca')]).verdict;
  expect(status).toBe('clear');
  expect(summary).toMatch(/This covers what 2 objects need.*by their labels alone.*at rest, but not the target\.$/);
});
