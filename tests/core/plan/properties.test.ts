import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { STRATEGY_NAMES } from '../../../src/core/lanes/options';
import { PRESET_NAMES } from '../../../src/core/order/presetNames';
import { plainText } from '../../../src/core/util/prose';
import { seeded, withShuffle } from '../../support/arbitraries';
import { dump } from '../../support/clusters';
import { analysisOf, laneIds, report } from '../../support/planning';

const anyDump = fc.oneof(dump({ tangled: true }), dump({ tangled: false }));

describe.each(STRATEGY_NAMES)('any plan in %s lanes', (lanes) => {
  it('has the same order and reasons for shuffled input', () => {
    const preset = fc.constantFrom('clusterctl', 'flux', 'kustomize', 'velero');
    fc.assert(
      fc.property(withShuffle(anyDump), preset, (inputs, preset) => {
        const [one, other] = inputs.map((input) => {
          const { plan, assignment, excluded } = analysisOf(input, { preset, lanes });
          const why = (object, lane) => [object.id, ...assignment.explain(object, lane).map(plainText)];
          return {
            lanes: plan.lanes.map((objects, lane) => objects.map((object) => why(object, lane))),
            excluded: [...excluded.exclusions.values()].map(({ object, reason }) => [object.id, plainText(reason())]),
            assumptions: assignment.assumptions.map(({ text }) => plainText(text)),
          };
        });
        expect(other).toEqual(one);
      }),
      seeded(15),
    );
  });

  it('accounts for every object once, or once for each of its hooks', () => {
    fc.assert(
      fc.property(anyDump, fc.constantFrom(...PRESET_NAMES), (input, preset) => {
        const result = report(input, { preset, lanes });
        const copies = ({ metadata: { uid, annotations } }) => {
          const runsTwice = ['helm', 'argocd'].includes(lanes) && annotations?.['helm.sh/hook']?.includes(',');
          return Array(runsTwice ? 2 : 1).fill(uid.slice('uid-'.length));
        };
        expect([...laneIds(result).flat(), ...result.notMoved.map(({ id }) => id)].sort()).toEqual(
          input.flatMap(copies).sort(),
        );
      }),
      seeded(15),
    );
  });
});

// Others need these two kinds, so with owners of their own they could close a cycle.
const acyclic = dump({ tangled: false }).map((input) =>
  input.filter(({ kind }) => !['LimitRange', 'Namespace'].includes(kind)),
);

it.each([
  ['move', anyDump],
  ['references', acyclic],
])('creates every owner in an earlier lane under %s lanes', (lanes, inputs) => {
  let checked = 0;
  fc.assert(
    fc.property(inputs, (input) => {
      // A move skips an object whose owner is absent. An apply does not.
      const mustPrecede = (uid) => lanes === 'move' || input.some(({ metadata }) => metadata.uid === uid);
      const earlier = new Set();
      for (const lane of analysisOf(input, { lanes }).plan.lanes) {
        const owners = lane
          .flatMap(({ body }) => body.metadata.ownerReferences.map(({ uid }) => uid))
          .filter(mustPrecede);
        expect(owners.filter((uid) => !earlier.has(uid))).toEqual([]);
        checked += owners.length;
        for (const { uid } of lane) earlier.add(uid);
      }
    }),
    seeded(150),
  );
  expect(checked).toBeGreaterThan(100);
});
