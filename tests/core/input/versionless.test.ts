import { expect, it } from 'vitest';
import { read, report } from '../../support/planning';

const SOUND = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n';
function outcome(text, neighbour = SOUND) {
  const { problems, skippedFiles } = report([read(text, 'repo/a.yaml', true), read(neighbour, 'repo/b.yaml', true)]);
  return { problems: problems.length, skipped: skippedFiles.length };
}

it.each([
  ['Zarf', 'kind: ZarfPackageConfig\nmetadata: {name: a}\ncomponents: []'],
  ['a UDS bundle', 'kind: UDSBundle\nmetadata: {name: a, version: 1.0.0}\npackages: []'],
  ['Backstage', 'kind: Component\nmetadata: {name: a}\nspec: {type: service, owner: team}'],
  ['kind', 'kind: Cluster\nnodes: [{role: worker}]'],
  ['k3d', 'kind: Simple\nmetadata: {name: a}\nservers: 1'],
  ['eksctl', 'kind: ClusterConfig\nmetadata: {name: a, region: eu-west-1}'],
  ['Skaffold', 'kind: Config\nmetadata: {name: a}\nbuild: {}'],
  ['Talos', 'version: v1alpha1\nmachine: {}\n---\nkind: HostnameConfig\nhostname: a'],
  ['Drone', 'kind: pipeline\nname: a\nsteps: []\n---\nkind: secret\nname: b\ndata: c2VhbGVk'],
  ['kpt', 'kind: Kptfile\nmetadata: {name: a}\ninfo: {}'],
  ['a tool that nobody has listed', 'kind: Recipe\nversion: v2\nmetadata: {name: a}\nsteps: []'],
])('the settings of %s are skipped without an apiVersion', (_, text) => {
  expect(outcome(text)).toEqual({ problems: 0, skipped: 1 });
});

it.each([
  ['a known kind', 'kind: ClusterRole\nmetadata: {name: a}\nrules: []'],
  ['a spec', 'kind: ProviderConfig\nmetadata: {name: a}\nspec: {}'],
  ['a namespace', 'kind: Plugin\nmetadata: {name: a, namespace: b}\nplugin: cors'],
  ['a misspelt apiVersion', 'apiVerison: example.com/v1\nkind: Plugin\nmetadata: {name: a}\nplugin: cors'],
  ['nothing but a name', 'kind: Plugin\nmetadata: {name: a}'],
])('a document without an apiVersion is an error if it has %s', (_, text) => {
  expect(outcome(text)).toEqual({ problems: 1, skipped: 0 });
});

it('is an error too if the input has another object of its kind', () => {
  const plugin = 'kind: Plugin\nmetadata: {name: a}\nplugin: cors';
  expect(outcome(plugin, `apiVersion: example.com/v1\n${plugin}`)).toEqual({ problems: 1, skipped: 0 });
});
