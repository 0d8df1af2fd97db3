import { expect, it } from 'vitest';
import { ClusterReader } from '../../src/cluster/reader';
import { catalogueOf } from '../../src/core/graph/catalogue';
import { object } from '../support/builders';
import { World } from './model/world';

it('dumps what a controller finds by a fixed name in another namespace, and does not miss what is not there', async () => {
  const world = new World();
  for (const id of ['Namespace//vault', 'Secret/vault/site-login', 'Secret/vault/other']) world.source.add(object(id));
  const conventions = ['site-login', 'absent'].map((name) => ({ name, to: 'Secret', inNamespace: 'vault' }));
  const kinds = { 'Machine.cluster.x-k8s.io': { partial: true, conventions } };
  const dumped = async (references) => {
    const reader = new ClusterReader(world.clientFor(world.source), catalogueOf(references), () => undefined);
    const { manifests } = await reader.dump('fleet');
    return manifests.filter(({ namespace }) => namespace === 'vault').map(({ name }) => name);
  };
  expect(await dumped([])).toEqual([]);
  expect(await dumped([{ apiVersion: 'moveorder/v1', kind: 'References', kinds }])).toEqual(['site-login']);
});
