// Facts of the built-in providers that one fixture cannot show, since they depend on what else is loaded.
import { describe, expect, it } from 'vitest';
import { crd, live, object } from '../../support/builders';
import { lanesOf } from '../../support/planning';
import { cluster, found, MOVE, SEEN } from '../findings/support';

const infra = (kind) => `${kind}.infrastructure.cluster.x-k8s.io`;
const plane = (kind) => `${kind}.controlplane.cluster.x-k8s.io`;
const labelled = (groupKind, ...keys) => crd(groupKind, { labels: Object.fromEntries(keys.map((key) => [key, ''])) });
const root = cluster();
const owned = (groupKind, spec = {}) => live(`${groupKind}/fleet/x`, { owners: [root], spec });

it.each([
  [plane('KamajiControlPlane'), { deployment: { externalClusterReference: { kubeconfigSecretName: 'far' } } }],
  [plane('K0smotronControlPlane'), { remoteHostCluster: { kubeconfigRef: { name: 'far' } } }],
  [infra('KubevirtCluster'), { infraClusterSecretRef: { name: 'far' } }],
])('says that %s hosts part of its cluster, unless that is elsewhere', (groupKind, elsewhere) => {
  const said = (spec) => found([root, owned(groupKind, spec)]).filter((line) => line.startsWith('error'));
  expect([said({}), said(elsewhere)]).toEqual([[`error hosted-part ${groupKind.split('.')[0]}/x`], []]);
});

describe('spare hosts', () => {
  it.each([
    [infra('Metal3Machine'), 'BareMetalHost.metal3.io'],
    [infra('TinkerbellMachine'), 'Hardware.tinkerbell.org'],
    [infra('HetznerBareMetalMachine'), infra('HetznerBareMetalHost')],
  ])('of a %s are missed, unless their CRD has the move label', (machine, host) => {
    const given = (...keys) => found([root, owned(machine), labelled(host, ...keys), live(`${host}/fleet/spare`)]);
    expect(given(SEEN)).toEqual([`warning left-behind ${host.split('.')[0]}/spare`]);
    expect(given(SEEN, MOVE)).toEqual([]);
  });

  it("are not guessed from Hetzner's template, whose machines will own some", () => {
    const template = owned(infra('HetznerBareMetalMachineTemplate'), {
      template: { spec: { sshSpec: { secretRef: { name: 'key' } } } },
    });
    const input = [root, template, live(`${infra('HetznerBareMetalHost')}/fleet/h`), live('Secret/fleet/key')];
    expect(found(input)).toEqual(['error left-behind Secret/key']);
  });
});

it("finds Talos's secrets bundle from a TalosConfig, and misses it only if it has no owner", () => {
  const labels = { 'cluster.x-k8s.io/cluster-name': 'a' };
  const config = live('TalosConfig.bootstrap.cluster.x-k8s.io/fleet/x', { owners: [root], labels });
  const given = (owners) => found([root, config, live('Secret/fleet/a-talos', { owners })]);
  expect([given([]), given([root])]).toEqual([['error left-behind Secret/a-talos'], []]);
});

describe('a Metal3DataTemplate', () => {
  const KIND = infra('Metal3DataTemplate');
  const written = object('Cluster.cluster.x-k8s.io/fleet/a');
  const template = (spec) => object(`${KIND}/fleet/x`, { spec });

  it('moves after its Cluster before v1.14, where its CRD has no move label', () => {
    const spec = { clusterName: 'a' };
    for (const input of [
      [written, template(spec)],
      [root, owned(KIND, spec)],
    ]) {
      for (const crds of [[], [labelled(KIND, SEEN)]])
        expect(lanesOf([...input, ...crds])).toEqual([['Cluster/a'], ['Metal3DataTemplate/x']]);
    }
  });

  it.each([{}, { clusterName: 'gone' }])('moves by its label from v1.14, with the spec %j', (spec) => {
    for (const input of [
      [written, template(spec)],
      [root, live(`${KIND}/fleet/x`, { spec })],
    ]) {
      expect(lanesOf(input).flat()).toContain('Metal3DataTemplate/x');
      expect(found(input)).toEqual([]);
    }
  });
});
