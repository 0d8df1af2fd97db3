import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { render } from '../../../src/core/analysis/exports';
import { KNOWN_KINDS } from '../../../src/core/kube/knownKinds';
import { splitGroupKind } from '../../../src/core/kube/object';
import { writeYaml } from '../../../src/core/kube/yaml';
import { importOrder } from '../../../src/core/order/import';
import { faultInSelector } from '../../../src/core/order/selector';
import { awkwardText, data, mappingOf, orderOf, seeded, tieBreak } from '../../support/arbitraries';
import { object } from '../../support/builders';
import { dump } from '../../support/clusters';
import { analysisOf, laneIds, read, report } from '../../support/planning';

const word = awkwardText.filter(Boolean);
const exported = (target, input, settings) => render(target, analysisOf(input, settings)).text();

function expectIdentity(target, orders) {
  fc.assert(
    fc.property(orders, (order) => {
      const { order: back, fault } = importOrder(exported(target, '', { order }), []);
      expect(fault ?? back).toEqual(target === 'kustomize' ? { ...order, delete: 'same' } : order);
    }),
    seeded(120),
  );
}

describe('import after export', () => {
  const fields = {
    group: awkwardText,
    version: word,
    kind: word,
    namespace: awkwardText,
    name: word,
    labels: mappingOf(awkwardText, 1),
  };
  const kind = word.map((kind) => ({ kind }));
  const selector = fc.oneof(
    kind,
    fc.record(fields, { requiredKeys: [] }).filter((one) => !faultInSelector(one)),
  );
  const breakingTies = (orders, tieBreak) => orders.map((order) => ({ ...order, tieBreak }));

  it.each(['kindorder', 'json'])('is the identity for any order as %s', (target) => {
    expectIdentity(
      target,
      fc.tuple(orderOf(selector), word, tieBreak).map(([order, name, tieBreak]) => ({ ...order, name, tieBreak })),
    );
  });

  it.each([
    ['go', 'flux'],
    ['kustomize', 'kustomize'],
  ])('is the identity for plain kinds as %s', (target, tieBreak) => {
    expectIdentity(target, breakingTies(orderOf(kind), tieBreak));
  });

  it('is the identity for known resources as velero', () => {
    const resources = [...KNOWN_KINDS.keys()]
      .map(splitGroupKind)
      .filter(({ kind }) => kind !== 'CustomResourceDefinition');
    expectIdentity('velero', breakingTies(orderOf(fc.constantFrom(...resources)), 'velero'));
  });
});

describe('exported manifests', () => {
  it.each(['manifests', 'argocd'])('hold the same data as the input as %s', (target) => {
    fc.assert(
      fc.property(fc.array(data, { minLength: 1, maxLength: 3 }), (values) => {
        const bodies = values.map((value, at) => ({ ...object(`A.x.io/ns/n${at}`), value }));
        const text = exported(target, bodies.map((body) => writeYaml(body)).join('---\n'), { lanes: 'single' });
        expect(read(text).manifests.map(({ body }) => body)).toEqual(bodies);
      }),
      seeded(120),
    );
  });

  it('come in planned order', () => {
    fc.assert(
      fc.property(dump({ tangled: true }), (input) => {
        const settings = { lanes: 'references' };
        expect(read(exported('manifests', input, settings)).manifests.map(({ id }) => id)).toEqual(
          laneIds(report(input, settings)).flat(),
        );
      }),
      seeded(25),
    );
  });

  it('give Argo CD the sequence that was previewed', () => {
    fc.assert(
      fc.property(dump({ tangled: false }), (input) => {
        const { text, outcome } = render('argocd', analysisOf(input, { preset: 'flux' }));
        expect(laneIds(report(text(), { preset: 'argocd' }))).toEqual(
          outcome.plan.lanes.map((lane) => lane.map(({ id }) => id)),
        );
      }),
      seeded(25),
    );
  });
});
