import { describe, expect, it } from 'vitest';
import { CAPI, cluster, configMap, found, live, manifest, widget } from './support';

const VELERO = { preset: 'velero' };
const selecting = (matchLabels, rest) => ({ selector: { matchLabels }, ...rest });
const apps = (kind, name, rest) => live('apps/v1', kind, name, rest);
const adopted = (...ids) => ids.map((id) => `warning wrong-owner ${id}`);

it('an object may come before its owner under Velero, which takes owners out, but not under kubectl', () => {
  const owner = widget('w');
  const input = [owner, configMap('c', { owners: [owner] })];
  expect(found(input, VELERO)).toEqual([]);
  expect(found(input, { preset: 'kustomize' })).toEqual(['warning order-hazard ConfigMap/c']);
});

it('state that only a status holds is lost under Velero, unless the object asks for its status', () => {
  const status = { network: { apiServerLoadbalancersRef: { resourceId: 'lb-1' } } };
  const input = (rest) => [live('infrastructure.cluster.x-k8s.io/v1beta1', 'DOCluster', 'a', { status, ...rest })];
  const lost = (rest) => found(input(rest), VELERO).filter((one) => one.includes('status-lost'));
  expect(lost({})).toEqual(['warning status-lost DOCluster/a']);
  expect(lost({ annotations: { 'velero.io/restore-status': 'true' } })).toEqual([]);
  expect(lost({ spec: { network: { apiServerLoadbalancers: { resourceId: 'lb-1' } } } })).toEqual([]);
});

it.each([
  ['provisioned', {}, ['warning status-lost BareMetalHost/h']],
  ['provisioned', { 'baremetalhost.metal3.io/status': '{}' }, []],
  ['unmanaged', {}, []],
])('a host that is %s, with %j, gives %j under Velero', (state, annotations, findings) => {
  const host = live('metal3.io/v1alpha1', 'BareMetalHost', 'h', { annotations, status: { provisioning: { state } } });
  expect(found([host], VELERO)).toEqual(findings);
});

describe('after a Velero restore', () => {
  const family = (version, upper, lower, name, wanted, rest) => {
    const owner = live(version, upper, name, { spec: selecting(wanted), ...rest });
    const labels = { app: 'shop', part: name };
    return [owner, live(version, lower, `${name}-1`, { owners: [owner], labels, ...rest })];
  };

  it.each([
    [CAPI, 'MachineDeployment', 'MachineSet'],
    [CAPI, 'MachineSet', 'Machine'],
    ['apps/v1', 'Deployment', 'ReplicaSet'],
  ])('%s: a %s with a wide selector takes the %s of another in its namespace', (...kinds) => {
    const narrow = family(...kinds, 'b', { part: 'b' });
    const wide = (rest) => family(...kinds, 'a', { app: 'shop' }, rest);
    expect(found([...wide(), ...narrow], VELERO)).toEqual(adopted(`${kinds[2]}/b-1`));
    expect(found([...wide({ namespace: 'other' }), ...narrow], VELERO)).toEqual([]);
    expect(found([...family(...kinds, 'a', { part: 'a' }), ...narrow], VELERO)).toEqual([]);
  });

  it("a MachineSet takes a control plane's Machine", () => {
    const plane = live('controlplane.cluster.x-k8s.io/v1beta2', 'KubeadmControlPlane', 'cp');
    const controlPlaneRef = { apiGroup: 'controlplane.cluster.x-k8s.io', kind: plane.kind, name: 'cp' };
    const own = { 'cluster.x-k8s.io/cluster-name': 'a' };
    const labels = { ...own, 'cluster.x-k8s.io/control-plane': '' };
    const set = live(CAPI, 'MachineSet', 's', { spec: selecting(own) });
    for (const owners of [[plane], []]) {
      const input = [
        cluster('a', { spec: { controlPlaneRef } }),
        plane,
        live(CAPI, 'Machine', 'm', { owners, labels }),
      ];
      expect([found(input, VELERO), found([...input, set], VELERO)]).toEqual([[], adopted('Machine/m')]);
    }
  });

  const labels = { app: 'db' };
  const owner = apps('StatefulSet', 'db', { spec: selecting(labels) });
  const pod = (rest) => live('v1', 'Pod', 'db-0', { owners: [owner], labels, ...rest });
  const job = (spec, status) => live('batch/v1', 'Job', 'j', { spec: selecting(labels, spec), status });
  const agent = apps('DaemonSet', 'd', {
    spec: { selector: { matchExpressions: [{ key: 'app', operator: 'Exists' }] } },
  });

  it.each([
    ['a DaemonSet', agent, true],
    ['a ReplicationController', live('v1', 'ReplicationController', 'r', { spec: { selector: labels } }), true],
    ['a Job with a selector of its own', job({ manualSelector: true }), true],
    ['a Job that has ended', job({ manualSelector: true }, { completionTime: '2026-01-01T00:00:00Z' }), false],
    ['any other Job', job(), false],
    ['a StatefulSet of another name', apps('StatefulSet', 'cache', { spec: selecting(labels) }), false],
    ['a Deployment', apps('Deployment', 'web', { spec: selecting(labels) }), false],
  ])('%s that selects a Pod: %#', (_, rival, adopts) => {
    expect(found([owner, pod(), rival], VELERO)).toEqual(adopts ? adopted('Pod/db-0') : []);
  });

  it('a StatefulSet takes the Pod of its name from another controller', () => {
    expect(found([owner, pod({ owners: [agent] }), agent], VELERO)).toEqual(adopted('Pod/db-0'));
  });

  it('a Pod that has ended is not there to be taken', () => {
    expect(found([owner, pod({ status: { phase: 'Succeeded' } }), agent], VELERO)).toEqual([]);
  });

  it('an empty ReplicaSet is only a note, and other tools raise nothing', () => {
    const input = [
      ...['a', 'b'].map((name) => manifest('apps/v1', 'Deployment', name, { spec: selecting(labels) })),
      manifest('apps/v1', 'ReplicaSet', 'old', { labels, spec: { replicas: 0 } }),
    ];
    expect([found(input, VELERO), found(input, { preset: 'helm' })]).toEqual([['note wrong-owner ReplicaSet/old'], []]);
  });
});
