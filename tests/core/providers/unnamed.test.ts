// What a controller needs although no field of its own kind names it.
import { describe, expect, it } from 'vitest';
import { crd, live, object } from '../../support/builders';
import { cluster, found, SEEN } from '../findings/support';

const INFRA = 'infrastructure.cluster.x-k8s.io';
const infra = (kind) => `${kind}.${INFRA}`;
const root = cluster();
const owned = (groupKind, spec = {}, fields = {}) => live(`${groupKind}/fleet/x`, { owners: [root], spec, ...fields });
const alarms = (input) => found(input).filter((line) => !line.startsWith('note') && !line.includes('missing-ref'));

describe('a failure domain', () => {
  const zone = live(`${infra('VSphereDeploymentZone')}//east`, { labels: { tier: 'gold' }, spec: { server: 'vc' } });
  const LEFT = ['error left-behind VSphereDeploymentZone/east'];
  const on = (kind, failureDomain = 'east', apiGroup = INFRA) => ({
    failureDomain,
    infrastructureRef: { apiGroup, kind, name: 'm' },
  });
  const deployment = (spec) => owned('MachineDeployment.cluster.x-k8s.io', { template: { spec } });

  it.each([
    ['Machine', { ...owned('Machine.cluster.x-k8s.io', on('VSphereMachine')), status: { nodeRef: { name: 'n' } } }],
    ['MachineDeployment', deployment(on('VSphereMachineTemplate'))],
    ['MachineSet', owned('MachineSet.cluster.x-k8s.io', { template: { spec: on('VSphereMachineTemplate') } })],
  ])('is named by a %s on vSphere', (_, user) => {
    expect(alarms([root, user, zone])).toEqual(LEFT);
  });

  it('is no object on other infrastructure', () => {
    expect(alarms([root, deployment(on('AWSMachineTemplate')), zone])).toEqual([]);
    expect(alarms([root, deployment(on('VSphereMachineTemplate', 'east', `vmware.${INFRA}`)), zone])).toEqual([]);
  });

  it("follows a topology's class", () => {
    const given = (kind) => [
      object('Cluster.cluster.x-k8s.io/fleet/a', {
        spec: { topology: { class: 'c', workers: { machineDeployments: [{ failureDomain: 'east' }] } } },
      }),
      object('ClusterClass.cluster.x-k8s.io/fleet/c', {
        spec: { infrastructure: { ref: { apiVersion: `${INFRA}/v1`, kind, name: 't' } } },
      }),
      object(`${infra('VSphereDeploymentZone')}//east`),
    ];
    expect([alarms(given('VSphereClusterTemplate')), alarms(given('AWSClusterTemplate'))]).toEqual([LEFT, []]);
  });

  it.each([
    [{ server: 'vc', failureDomainSelector: {} }, LEFT],
    [{ server: 'vc', failureDomainSelector: { matchLabels: { tier: 'gold' } } }, LEFT],
    [{ server: 'vc', failureDomainSelector: { matchLabels: { tier: 'tin' } } }, []],
    [{ server: 'other', failureDomainSelector: {} }, []],
    [{ server: 'vc' }, []],
  ])('is picked by a VSphereCluster with %j, or not', (spec, expected) => {
    expect(alarms([root, owned(infra('VSphereCluster'), spec), zone])).toEqual(expected);
  });

  it.each([
    ['NutanixFailureDomain', 'east'],
    ['NutanixMetro', 'NutanixMetro/east'],
    ['NutanixMetroSite', 'NutanixMetroSite/east'],
  ])('is a %s on Nutanix, which stays if its CRD has no move label', (kind, value) => {
    const input = [root, deployment(on('NutanixMachineTemplate', value)), live(`${infra(kind)}/fleet/east`)];
    expect(alarms(input)).toEqual([]);
    expect(alarms([...input, crd(infra(kind), { labels: { [SEEN]: '' } })])).toEqual([
      `error left-behind ${kind}/east`,
    ]);
  });
});

describe('an object with a fixed name', () => {
  const FROM = { 'serviceoperator.azure.com/credential-from': 'own' };
  const managed = (...all) =>
    owned(infra('AzureASOManagedCluster'), {
      resources: all.map((annotations) => (annotations ? { metadata: { annotations } } : { spec: {} })),
    });
  const credential = live('Secret/fleet/aso-credential');

  it('is needed while any item names no other', () => {
    const given = (...all) => alarms([root, managed(...all), credential]);
    expect(given(FROM, undefined)).toEqual(['error left-behind Secret/aso-credential']);
    expect([given(FROM, FROM), given()]).toEqual([[], []]);
  });

  it('is not missed where there is none, or one in another namespace', () => {
    expect(found([root, managed(undefined), live('Secret/far/aso-credential')])).toEqual([]);
  });

  it('is needed only where a field switches it on', () => {
    const given = (spec) =>
      alarms([
        root,
        owned('EtcdadmConfig.bootstrap.cluster.x-k8s.io', spec),
        live('Secret/fleet/registry-credentials'),
      ]);
    expect([given({ registryMirror: { endpoint: 'm' } }).length, given({}).length]).toEqual([1, 0]);
  });

  it('can be cluster-scoped', () => {
    const given = (spec) =>
      alarms([
        root,
        owned('KamajiControlPlane.controlplane.cluster.x-k8s.io', spec),
        live('DataStore.kamaji.clastix.io//default'),
      ]).includes('error left-behind DataStore/default');
    expect([given({}), given({ dataStoreName: 'own' })]).toEqual([true, false]);
  });

  it('is a note if the controller works without it', () => {
    const input = [root, owned(infra('CloudStackCluster')), live('ConfigMap/capc-system/capc-client-config')];
    expect(found(input)).toEqual(['note left-behind ConfigMap/capc-client-config']);
  });

  it("is needed although a secret store owns it, where the Cluster's name leads to it", () => {
    const store = live('SealedSecret.bitnami.com/fleet/a-talos');
    const config = owned('TalosConfig.bootstrap.cluster.x-k8s.io', { clusterName: 'a' });
    expect(alarms([root, config, store, live('Secret/fleet/a-talos', { owners: [store] })])).toContain(
      'error left-behind Secret/a-talos',
    );
  });
});
