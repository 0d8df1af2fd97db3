import { expect, it } from 'vitest';
import { Followed } from '../../src/cluster';
import { LivePlanner } from '../../src/core';
import { cluster } from '../core/findings/support';
import { read } from '../support/planning';

it('watches each dumped kind where it was seen, and says when there is more to watch', () => {
  const followed = new Followed();
  const secretsIn = (...namespaces) => namespaces.map((namespace) => ({ groupKind: 'Secret', namespace }));
  const clusters = { groupKind: 'Cluster.cluster.x-k8s.io', namespace: 'fleet' };
  expect(followed.add(secretsIn('capa-system'))).toBe(true);
  expect(followed.add([...secretsIn('capa-system'), { groupKind: 'Namespace', namespace: '' }])).toBe(false);
  expect(followed.inSource('fleet')).toEqual([clusters, ...secretsIn('fleet', 'capa-system')]);
  expect(followed.add(secretsIn('a', 'b', 'capa-system'))).toBe(true);
  expect(followed.inSource('fleet')).toEqual([clusters, ...secretsIn('')]);
  expect(followed.inTarget()).toEqual([{ ...clusters, namespace: '' }, ...secretsIn('')]);
});

it('reports a chosen Cluster that is absent from the first live plan only', async () => {
  const faults = [];
  const planner = new LivePlanner({
    settings: { assumed: {} },
    transformsFor: async () => [],
    onBadChoice: (fault) => faults.push(fault),
  });
  const { manifests } = read(JSON.stringify(cluster()));
  await planner.plan(manifests, { clusters: ['absent'] });
  await planner.plan(manifests, { clusters: ['absent'] });
  expect(faults).toEqual([expect.stringContaining('has no Cluster called absent')]);
});
