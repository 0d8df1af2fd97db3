// A loss does no harm only if the controller made that very object, and makes it again.
import { expect, it } from 'vitest';
import { fitsName } from '../../../src/core/providers/namePattern';
import { crd, live } from '../../support/builders';
import { cluster, found, MOVE, SEEN } from '../findings/support';

const infra = (kind) => `${kind}.infrastructure.cluster.x-k8s.io`;
const root = cluster();
const below = (owner, groupKind, name, spec) => live(`${groupKind}/fleet/${name}`, { owners: [owner], spec });
const losses = (input) =>
  found([root, ...input])
    .filter((line) => line.includes('garbage-collected'))
    .map((line) => line.replace(' garbage-collected', ''))
    .sort();
const GROUP = 'ResourceGroup.resources.azure.com';
const DATABASE = 'FlexibleServer.dbforpostgresql.azure.com';

it("tells the Azure provider's objects from a user's beside and below them", () => {
  const azure = below(root, infra('AzureCluster'), 'a');
  const group = below(azure, GROUP, 'rg');
  expect(losses([azure, group, below(azure, DATABASE, 'beside'), below(group, DATABASE, 'below')])).toEqual([
    'error FlexibleServer/below',
    'error FlexibleServer/beside',
    'note ResourceGroup/rg',
  ]);
});

it('asks for the controller among the owners, where the input shows controllers', () => {
  const azure = below(root, infra('AzureCluster'), 'a');
  const [made, attached] = ['made', 'attached'].map((name) => below(azure, GROUP, name));
  made.metadata.ownerReferences[0].controller = true;
  expect(losses([azure, made, attached])).toEqual(['error ResourceGroup/attached', 'note ResourceGroup/made']);
});

it('takes what an owner lists for its own work, whatever the kind', () => {
  const resources = [{ apiVersion: 'dbforpostgresql.azure.com/v1', kind: 'FlexibleServer', metadata: { name: 'in' } }];
  const azure = below(root, infra('AzureASOManagedCluster'), 'a', { resources });
  expect(
    losses([azure, below(azure, DATABASE, 'in'), below(azure, DATABASE, 'out'), below(azure, GROUP, 'in')]),
  ).toEqual(['error FlexibleServer/out', 'error ResourceGroup/in', 'note FlexibleServer/in']);
});

it("goes by the controller's names, down to the Pods", () => {
  const plane = below(root, 'K0sControlPlane.controlplane.cluster.x-k8s.io', 'cp');
  const tunnel = below(plane, 'Deployment.apps', 'cp-frps');
  const set = below(tunnel, 'ReplicaSet.apps', 'cp-frps-1');
  const others = [below(set, 'Pod', 'cp-frps-1-x'), below(plane, 'Deployment.apps', 'exporter')];
  expect(losses([plane, tunnel, set, ...others])).toEqual([
    'error Deployment/exporter',
    'note Deployment/cp-frps',
    'note Pod/cp-frps-1-x',
    'note ReplicaSet/cp-frps-1',
  ]);
});

it('knows a Job by the name in its template', () => {
  const provisionJob = { jobSpecTemplate: { metadata: { name: 'setup' } } };
  const machine = below(root, infra('RemoteMachine'), 'm', { provisionJob });
  const jobs = ['setup', 'backup'].map((name) => below(machine, 'Job.batch', name));
  expect(losses([machine, ...jobs])).toEqual(['error Job/backup', 'note Job/setup']);
});

it.each([
  ['HostFirmwareSettings', { settings: {} }, { settings: { BootMode: 'Uefi' } }],
  ['HostFirmwareComponents', { updates: [] }, { updates: [{ component: 'bios' }] }],
])('misses a %s that a user has filled in', (kind, empty, filled) => {
  const host = live('BareMetalHost.metal3.io/fleet/h');
  const labelled = crd('BareMetalHost.metal3.io', { labels: { [SEEN]: '', [MOVE]: '' } });
  const given = (spec) => losses([labelled, host, below(host, `${kind}.metal3.io`, 'h', spec)]);
  expect([given(empty), given(filled)]).toEqual([[`note ${kind}/h`], [`error ${kind}/h`]]);
});

const reading = (name, owner = root) =>
  below(owner, 'KubeadmConfig.bootstrap.cluster.x-k8s.io', 'c', { files: [{ contentFrom: { secret: { name } } }] });

it("misses a user's own azure.json, and not one that the controller has yet to write", () => {
  const input = [root, reading('md-azure-json'), live('Secret/fleet/other')];
  expect(found(input)).toEqual([]);
  expect(found([...input, live('Secret/fleet/md-azure-json')])).toEqual(['error left-behind Secret/md-azure-json']);
});

it('expects a further kubeconfig only of a control plane that writes it', () => {
  const given = (kind) => {
    const a = cluster('a', {
      spec: { controlPlaneRef: { apiGroup: 'controlplane.cluster.x-k8s.io', kind, name: 'cp' } },
    });
    const input = [a, reading('a-admin-kubeconfig', a), live('Secret/fleet/a-admin-kubeconfig')];
    return found(input).includes('error left-behind Secret/a-admin-kubeconfig');
  };
  expect([given('KamajiControlPlane'), given('KubeadmControlPlane')]).toEqual([false, true]);
});

it('does not count on an ExternalSecret that only fills a Secret in', () => {
  const KIND = 'ExternalSecret.external-secrets.io';
  const given = (creationPolicy) =>
    found([
      root,
      reading('login'),
      crd(KIND, { labels: { [SEEN]: '' } }),
      below(root, KIND, 'login', { target: { creationPolicy } }),
      live('Secret/fleet/login'),
    ]);
  expect([given('Orphan'), given('Merge')]).toEqual([[], ['error left-behind Secret/login']]);
});

it.each([
  ['{name}', 'a', true],
  ['{name}', 'ab', false],
  ['{name}-*', 'a-1', true],
  ['*-{name}', 'a-1', false],
  ['a*a', 'a', false],
  ['*-task-*', 'x-task-0', true],
])('matches %s against %s', (pattern, name, fits) => {
  expect(fitsName(pattern, name, 'a')).toBe(fits);
});
