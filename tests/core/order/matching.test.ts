import { describe, expect, it } from 'vitest';
import { keyOf } from '../../../src/core/order/selector';
import { ruleUsage } from '../../../src/core/order/usage';
import { crd, object, objects, rules } from '../../support/builders';
import { analysisOf, laneIds, report } from '../../support/planning';

const secret = object('Secret/ns/a', { labels: { p: '1', q: '2' } });
const weights = (input, order) =>
  report(input, { lanes: 'single', order }).lanes[0].objects.map(({ weight }) => weight);

describe('which rule wins', () => {
  const MOST_SPECIFIC_FIRST = [
    { name: 'a' },
    { labels: { p: '1', q: '2' } },
    { labels: { p: '1' }, namespace: 'ns', kind: 'Secret' },
    { labels: { q: '2' } },
    { namespace: 'ns' },
    { group: '', kind: 'Secret' },
    { kind: 'Secret' },
    { group: '', version: 'v1' },
    { group: '' },
    { version: 'v1' },
  ];

  it.each(MOST_SPECIFIC_FIRST.slice(1).map((loser, at) => [MOST_SPECIFIC_FIRST[at], loser]))(
    '%j beats %j on either side',
    (winner, loser) => {
      expect(weights([secret], { first: [winner], last: [loser] })).toEqual([-1]);
      expect(weights([secret], { first: [loser], last: [winner] })).toEqual([1]);
    },
  );

  it.each([
    { kind: 'secret' },
    { kind: 'Sec*' },
    { group: 'apps' },
    { namespace: '' },
    { kind: 'Secret', name: 'b' },
    { labels: { p: '1', q: '3' } },
  ])('%j does not match', (selector) => {
    expect(weights([secret], { first: [selector], last: [] })).toEqual([0]);
  });

  it('settles equal rules by their text, not their place, and marks the overlap', () => {
    const [p, q] = [{ labels: { p: '1' } }, { labels: { q: '2' } }];
    expect(weights([secret], { first: [p, q], last: [] })).toEqual([-2]);
    expect(weights([secret], { first: [q, p], last: [] })).toEqual([-1]);
    expect(ruleUsage({ first: [q, p], last: [] }, analysisOf([secret]).planned)).toEqual([
      { key: keyOf(q), wins: 0, losses: 1, overlaps: [keyOf(p)] },
      { key: keyOf(p), wins: 1, losses: 0, overlaps: [keyOf(q)] },
    ]);
  });

  it('weighs entries as Flux does, the later of a repeat counting', () => {
    expect(weights(objects('A/ns/a B/ns/a C/ns/a D/ns/a E/ns/a'), rules('B A E B * D E'))).toEqual([-3, -1, 0, 1, 2]);
  });
});

describe('tie-breaks', () => {
  const sorted = (input, order) => laneIds(report(input, { lanes: 'single', order })).flat();

  it.each([
    ['clusterctl', 'Z/b/Web Z/b/web-10 Z/a/web-2 Z/b/web-2 A.x.io/a/a'],
    ['flux', 'Z//z Z/a/z Z/b/a A.x.io/a/a B.x.io/a/a A.y.io/a/a'],
    ['kustomize', 'A.x.io.y/a/a A.x.io/a/a A/a-b/a A/a/a A//a'],
    ['helm', 'A.y.io/z/z B.x.io/a/a C/a/a'],
    ['argocd', 'B/z/a A/a/b B/a/c'],
    ['velero', 'Policy.x.io/a/a Policya.x.io/a/a Z/a/web-1 Z/a/web.a Z/a/web Z/a/web1 Z/b/a'],
  ])('%s sorts %s', (tieBreak, ids) => {
    expect(sorted(objects(ids).reverse(), rules('*', tieBreak))).toEqual(ids.split(' '));
  });

  it.each([
    ['clusterctl', ['B.x.io/a/a', 'A.x.io/a/a']],
    ['flux', ['A.x.io/a/a', 'B.x.io/a/a']],
  ])('%s puts the version before or after the kind', (tieBreak, ids) => {
    expect(sorted([object('A.x.io/a/a', { version: 'v2' }), object('B.x.io/a/a')], rules('*', tieBreak))).toEqual(ids);
  });

  it('keeps input order under Tilt, and inside a kind under Helm', () => {
    const input = objects('B/a/z A/a/a B/a/a');
    expect(sorted(input, rules('*', 'tilt'))).toEqual(['B/a/z', 'A/a/a', 'B/a/a']);
    expect(sorted(input, rules('*', 'helm'))).toEqual(['A/a/a', 'B/a/z', 'B/a/a']);
  });

  it('puts core Namespaces before their namesakes under Kustomize', () => {
    expect(
      sorted(objects('Namespace.y.io//a Namespace.x.io//a Namespace//z'), rules('Namespace *', 'kustomize')),
    ).toEqual(['Namespace//z', 'Namespace.x.io//a', 'Namespace.y.io//a']);
  });

  it('puts CRDs first under Velero whatever their weight, and takes plurals from them', () => {
    const input = [...objects('A.x.io/a/a Z.x.io/a/a'), crd('A.x.io', { plural: 'zz' })];
    expect(sorted(input, rules('* CustomResourceDefinition', 'velero'))).toEqual([
      'CustomResourceDefinition.apiextensions.k8s.io//zz.x.io',
      'Z.x.io/a/a',
      'A.x.io/a/a',
    ]);
  });
});
