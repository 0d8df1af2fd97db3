import { expect, it } from 'vitest';
import { live, object } from '../../support/builders';
import { found } from '../findings/support';
import { against, cluster } from './support';

const INFRA = 'infrastructure.cluster.x-k8s.io';
const NAME = 'kubernetes.io/metadata.name';
const TEAM = { selector: { matchLabels: { team: 'red' } } };
const expression = (key, operator, ...values) => ({ selector: { matchExpressions: [{ key, operator, values }] } });

const namespace = (labels, name = 'fleet') => live(`Namespace//${name}`, { labels: { ...labels, [NAME]: name } });
const HOME = namespace({ team: 'red', tier: 'gold', unrelated: 'x' });
const role = (allowedNamespaces, spec = {}, uid = 'ours') =>
  object(`AWSClusterRoleIdentity.${INFRA}//role`, { uid, spec: { allowedNamespaces, ...spec } });
const user = (kind, identityRef) => live(`${kind}.${INFRA}/fleet/a`, { owners: [cluster()], spec: { identityRef } });
const AWS = [cluster(), user('AWSCluster', { kind: 'AWSClusterRoleIdentity', name: 'role' })];
const EMPTY = [object('Namespace//default')];

const refusals = (...given) =>
  against(...given)
    .findings.filter(({ code }) => code === 'target-namespace')
    .map(({ severity, fix }) => `${severity} ${/--overwrite (.*)/.exec(fix)?.[1] ?? 'no labels help'}`);

it('warns that clusterctl makes the namespace bare, and names only the labels that are needed', () => {
  expect(against([...AWS, HOME, role(TEAM)], EMPTY).findings).toMatchObject([
    {
      severity: 'warning',
      object: `AWSCluster.${INFRA}/fleet/a`,
      fix: [
        'kubectl --kubeconfig target.kubeconfig create namespace fleet',
        'kubectl --kubeconfig target.kubeconfig label namespace fleet --overwrite team=red',
      ].join('\n'),
    },
  ]);
});

it.each([
  [{}, []],
  [{ list: ['fleet'], ...TEAM }, []],
  [{ list: ['other'], ...TEAM }, ['warning team=red']],
  [expression('tier', 'In', 'silver', 'gold'), ['warning tier=gold']],
  [expression('tier', 'Exists'), ['warning tier=gold']],
  [expression('tier', 'NotIn', 'tin'), []],
  [expression(NAME, 'In', 'fleet'), []],
  [expression('team', 'In', 'blue'), []],
])('reads %j', (allowed, findings) => {
  expect(refusals([...AWS, HOME, role(allowed)], EMPTY)).toEqual(findings);
});

it('takes the labels from the selector if the input has no Namespace', () => {
  expect(refusals([...AWS, role(TEAM)], EMPTY)).toEqual(['warning team=red']);
});

it.each([
  [{ team: 'red' }, []],
  [{}, ['error team=red']],
  [{ team: 'blue' }, ['error team=red']],
])('judges a namespace that the target has with %j, before the move and after it', (labels, findings) => {
  for (const moment of ['before', 'after'])
    expect(refusals([...AWS, HOME, role(TEAM)], [namespace(labels)], { moment })).toEqual(findings);
});

it.each([
  [TEAM, ['warning team=red']],
  [{ list: ['fleet'] }, []],
  [expression(NAME, 'In', 'fleet'), ['error no labels help']],
  [expression(NAME, 'In', 'fleet', 'prod'), []],
])('follows a new name under %j', (allowed, findings) => {
  expect(refusals([...AWS, HOME, role(allowed)], [HOME], { to: 'prod' })).toEqual(findings);
});

it("goes by the target's own identity, and makes up no label for it", () => {
  const theirs = [role({ selector: { matchLabels: { team: 'blue' } } }, {}, 'theirs')];
  expect(refusals([...AWS, HOME, role(TEAM)], theirs)).toEqual(['error no labels help']);
  expect(refusals([...AWS, role({})], theirs)).toEqual(['error no labels help']);
});

it('satisfies each identity of a chain, also of one that loops', () => {
  const from = (name) => ({ sourceIdentityRef: { kind: 'AWSClusterRoleIdentity', name } });
  const base = live(`AWSClusterRoleIdentity.${INFRA}//base`, {
    spec: { allowedNamespaces: expression('tier', 'Exists'), ...from('role') },
  });
  expect(new Set(refusals([...AWS, HOME, role(TEAM, from('base')), base], EMPTY))).toEqual(
    new Set(['warning team=red tier=gold']),
  );
});

it.each([
  ['VSphere', { kind: 'VSphereClusterIdentity' }, { allowedNamespaces: TEAM }, ['warning team=red']],
  ['VSphere', { kind: 'VSphereClusterIdentity' }, { allowedNamespaces: { selector: {} } }, []],
  ['OpenStack', { type: 'ClusterIdentity' }, { namespaceSelector: TEAM.selector }, ['warning team=red']],
])('knows the identities of %s: %#', (provider, reference, spec, findings) => {
  const identity = live(`${provider}ClusterIdentity.${INFRA}//login`, { spec });
  const objects = [cluster(), HOME, identity, user(`${provider}Cluster`, { ...reference, name: 'login' })];
  expect(refusals(objects, EMPTY)).toEqual(findings);
});

it('warns without a target too', () => {
  expect(found([...AWS, HOME, role(TEAM)])).toContain('warning target-namespace AWSCluster/a');
  expect(found([...AWS, HOME, role({ list: ['fleet'], ...TEAM })]).join()).not.toContain('target-namespace');
});
