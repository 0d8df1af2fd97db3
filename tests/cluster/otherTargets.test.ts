// Moves between clusters that are not alike.
import { describe, expect, it } from 'vitest';
import { merged } from '../../src/core/util/json';
import { byClusterctl, byOperator, served } from '../core/target/support';
import { crd, object } from '../support/builders';
import { addTo, CAPI, clusterId, SEEN } from './model/fleet';
import { World } from './model/world';

const INFRA = `infrastructure.${CAPI}`;

function serve(server, groupKind, version, isNamespaced = true) {
  const [kind, ...group] = groupKind.split('.');
  server.kinds = [...server.kinds, [`${group.join('.')}/${version}`, kind, isNamespaced]];
}

function add(world, id, fields) {
  const owners = id.includes('//') ? undefined : [world.source.objects.get(clusterId('c'))];
  world.promises.want(addTo(world.source, id, { owners, ...fields }));
}

describe('a namespace that an identity selects', () => {
  function withIdentity() {
    const world = new World();
    for (const server of [world.source, world.target]) {
      serve(server, `AWSCluster.${INFRA}`, 'v1');
      serve(server, `AWSClusterRoleIdentity.${INFRA}`, 'v1', false);
      server.add(served(`AWSCluster.${INFRA}`, ['v1']));
      server.add(served(`AWSClusterRoleIdentity.${INFRA}`, ['v1'], { [`${SEEN}/move-hierarchy`]: '' }, 'Cluster'));
    }
    world.source.patch('Namespace//fleet', { metadata: { labels: { team: 'red', unrelated: 'x' } } });
    const allowedNamespaces = { selector: { matchLabels: { team: 'red' } } };
    add(world, `AWSClusterRoleIdentity.${INFRA}//role`, { spec: { allowedNamespaces } });
    add(world, `AWSCluster.${INFRA}/fleet/c`, {
      spec: { identityRef: { kind: 'AWSClusterRoleIdentity', name: 'role' } },
    });
    return world;
  }
  const labelsOf = (world, name) => world.target.objects.get(`Namespace//${name}`).metadata.labels;

  it.each([undefined, 'prod'])('gets the labels that it needs and no others, as %s', async (toNamespace) => {
    const world = withIdentity();
    expect(await world.run('start', { toNamespace })).toBe('done');
    expect(labelsOf(world, toNamespace ?? 'fleet')).toEqual({ team: 'red' });
    expect(world.last.said).not.toContain('target-namespace');
  });

  it('gets them in a restore too', async () => {
    const [world, folder] = [withIdentity(), new Map()];
    await world.run('start', { folder });
    const elsewhere = withIdentity();
    for (const name of ['a', 'b', 'c']) elsewhere.source.patch(clusterId(name), { spec: { paused: true } });
    expect(await elsewhere.run('start', { backup: folder })).toBe('done');
    expect(labelsOf(elsewhere, 'fleet')).toEqual({ team: 'red' });
  });

  it("is not relabelled if it is the target's own", async () => {
    const world = withIdentity();
    world.target.add(object('Namespace//fleet'));
    expect([await world.run('start'), world.writes]).toEqual(['target-namespace', []]);
  });
});

describe('a target that converts to v1beta2', () => {
  const DEPLOYMENT = `MachineDeployment.${CAPI}`;
  const PROVIDER = `Provider.${SEEN}`;

  function converting(dropped) {
    const world = new World();
    for (const [server, version] of [
      [world.source, 'v1.10.4'],
      [world.target, 'v1.12.1'],
    ]) {
      serve(server, DEPLOYMENT, 'v1beta1');
      serve(server, PROVIDER, 'v1');
      server.add(crd(DEPLOYMENT, { labels: { [SEEN]: '' } }));
      server.add(byClusterctl('cluster-api', version));
    }
    add(world, `${DEPLOYMENT}/fleet/c`, { version: 'v1beta1', spec: { revisionHistoryLimit: 1, minReadySeconds: 5 } });
    const conversion = { metadata: { annotations: { [`${CAPI}/conversion-data`]: '{}' } }, spec: dropped };
    world.target.admit = (one) => (one.kind === 'MachineDeployment' ? merged(one, conversion) : one);
    return world;
  }

  it('takes the move without a field that conversion drops', async () => {
    const world = converting({ revisionHistoryLimit: null });
    world.promises.wanted.delete('MachineDeployment/c');
    expect(await world.run('start')).toBe('done');
    expect(world.target.objects.get(`${DEPLOYMENT}/fleet/c`).spec).toEqual({ minReadySeconds: 5 });
  });

  it('stops the move for a field that conversion should have kept', async () => {
    const world = converting({ revisionHistoryLimit: null, minReadySeconds: null });
    world.target.add(object('Namespace//fleet'));
    expect([await world.run('start'), world.writes]).toEqual(['changed', []]);
    expect(world.last.said).toContain('spec.minReadySeconds');
    expect(world.last.said).not.toMatch(/revisionHistoryLimit|target-provider/);
  });

  it('does not get a paused Cluster, although the clusterctl of the source would move it', async () => {
    const world = converting({});
    world.source.patch(clusterId('a'), { spec: { paused: true } });
    expect(await world.run('start')).toBe('paused');
  });
});

it("dumps the operator's providers as facts, without their settings", async () => {
  const world = new World();
  const { source } = world;
  serve(source, `InfrastructureProvider.operator.${CAPI}`, 'v1');
  source.add(
    merged(byOperator('aws', 'v2.9.0'), { spec: { deployment: { containers: [{ args: { key: 'login' } }] } } }),
  );
  const { items } = JSON.parse(await world.dump('source'));
  const [{ metadata, spec, status }] = items.filter(({ kind }) => kind === 'InfrastructureProvider');
  expect([metadata.annotations, spec, status]).toEqual([
    { 'moveorder/dump': '' },
    { version: 'v2.9.0' },
    { installedVersion: 'v2.9.0' },
  ]);
});
