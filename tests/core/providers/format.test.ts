import { expect, it } from 'vitest';
import { readReferences } from '../../../src/core/workspace/references';
import { object } from '../../support/builders';
import { lanesOf, report } from '../../support/planning';
import { found } from '../findings/support';

const PLANE = 'Plane.controlplane.cluster.x-k8s.io';
const root = object('Cluster.cluster.x-k8s.io/ns/a', {
  spec: { controlPlaneRef: { apiGroup: 'controlplane.cluster.x-k8s.io', kind: 'Plane', name: 'cp' } },
});
const withPlane = (spec, ...others) => [root, object(`${PLANE}/ns/cp`, { spec }), ...others];
const secret = (name) => object(`Secret/ns/${name}`);

function saying(entry) {
  const read = readReferences(
    JSON.stringify({ apiVersion: 'moveorder/v1', kind: 'References', kinds: { [PLANE]: entry } }),
  );
  expect(read.fault).toBeUndefined();
  return { references: read.files };
}

it('reads every value of a mapping', () => {
  const input = withPlane(
    { registries: { 'a.example.com': { auth: 'x' }, b: { auth: 'y' } } },
    secret('x'),
    secret('y'),
  );
  expect(found(input, saying({ references: [{ path: 'spec.registries.*.auth', to: 'Secret' }] }))).toEqual([
    'error left-behind Secret/x',
    'error left-behind Secret/y',
  ]);
});

it('reads a field only where another says that it is in use', () => {
  const settings = saying({
    references: [{ path: 'spec.auth', to: 'Secret', onlyIf: { 'spec.type': ['Password', ''] } }],
  });
  const counts = ['Password', undefined, 'Federated'].map(
    (type) => found(withPlane({ type, auth: 'x' }, secret('x')), settings).length,
  );
  expect(counts).toEqual([1, 1, 0]);
});

it('predicts the owners and labels that a controller sets', () => {
  const input = withPlane({ one: 'x', two: 'y' }, secret('x'), secret('y'));
  const references = [
    { path: 'spec.one', to: 'Secret', owner: 'referrer' },
    { path: 'spec.two', to: 'Secret', addsLabel: 'move' },
  ];
  expect(lanesOf(input, saying({ references })).map((lane) => lane.sort())).toEqual([
    ['Cluster/a', 'Secret/y'],
    ['Plane/cp'],
    ['Secret/x'],
  ]);
});

it("lets a file overrule the provider contract's owner", () => {
  const infrastructureRef = { apiGroup: 'infrastructure.cluster.x-k8s.io', kind: 'DockerMachineTemplate', name: 't' };
  const input = withPlane(
    { machineTemplate: { infrastructureRef } },
    object('DockerMachineTemplate.infrastructure.cluster.x-k8s.io/ns/t'),
  );
  expect(found(input, saying({}))).toEqual([]);
  expect(found(input, saying({ references: [{ path: 'spec.machineTemplate.infrastructureRef' }] }))).toEqual([
    'error left-behind DockerMachineTemplate/t',
  ]);
});

it("finds Secrets by the Cluster's name", () => {
  const settings = saying({
    clusterSecrets: [{ suffix: 'token', owner: 'referrer' }, { suffix: 'peer' }, { suffix: 'absent' }],
  });
  const input = withPlane({}, secret('a-token'), secret('a-peer'));
  expect(found(input, settings)).toEqual(['error left-behind Secret/a-peer']);
  expect(lanesOf(input, settings).at(-1)).toEqual(['Secret/a-token']);
});

it('knows what a controller picks from', () => {
  const host = (place, pool) => object(`Host.infrastructure.cluster.x-k8s.io/${place}`, { spec: { in: pool } });
  const input = withPlane({ pool: 'fast' }, host('ns/h1', 'fast'), host('ns/h2', 'slow'), host('far/h3', 'fast'));
  const to = 'Host.infrastructure.cluster.x-k8s.io';
  expect(found(input, saying({ picksFrom: [{ to, sharing: { own: 'spec.pool', theirs: 'spec.in' } }] }))).toEqual([
    'error left-behind Host/h1',
  ]);
  expect(found(input, saying({ picksFrom: [{ to }] }))).toEqual([
    'warning left-behind Host/h1',
    'warning left-behind Host/h2',
  ]);
});

it('stops at what a kind hosts', () => {
  const settings = saying({ hosts: { outcome: 'Its etcd stays.', unless: 'spec.elsewhere' } });
  const said = (spec) =>
    report(withPlane(spec), settings).findings.filter(({ message }) => message.endsWith('Its etcd stays.'));
  expect([said({}).length, said({ elsewhere: { name: 'x' } }).length]).toEqual([1, 0]);
});

it('does not miss what another object will produce', () => {
  const references = [
    { path: 'spec.makes', to: 'Secret', produces: true },
    { path: 'spec.reads', to: 'Secret' },
  ];
  expect(found(withPlane({ makes: 'x', reads: 'x' }), saying({ references }))).toEqual([]);
});
