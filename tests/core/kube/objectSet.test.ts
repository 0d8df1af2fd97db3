import { expect, it } from 'vitest';
import { ObjectMap, ObjectSet } from '../../../src/core/kube/objectSet';

const [a, b, c] = [0, 1, 2].map((index) => ({ index }));

it('keeps each object once, in the order of insertion', () => {
  const set = new ObjectSet(3, [c, a, c]);
  expect([set.objects, set.size, set.has(a), set.has(b)]).toEqual([[c, a], 2, true, false]);
});

it("does not take another inventory's object for the one with its index", () => {
  const map = new ObjectMap(3);
  map.set(b, 0);
  expect([map.get(b), map.has({ index: 1 }), map.get({ index: 1 }), map.get({ index: 7 })]).toEqual([
    0,
    false,
    undefined,
    undefined,
  ]);
});
