import fc from 'fast-check';
import { expect, it } from 'vitest';
import { jsonPieces, LazyList } from '../../../src/core/util/jsonPieces';
import { seeded } from '../../support/arbitraries';

it('prints what JSON.stringify prints, whatever the lengths of the lists', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 0, 'a\n"0"', true, { toJSON: () => ({ late: [1] }) }),
      fc.tuple(fc.constantFrom(0, 1, 3, 40, 41, 80, 81), tie('value')).map(([length, one]) => Array(length).fill(one)),
      fc
        .tuple(fc.constantFrom(0, 3, 41), tie('value'))
        .map(([length, one]) => new LazyList(Array(length).fill(one), (item) => ({ item }))),
      fc.dictionary(fc.constantFrom('a', '0', 'b"'), fc.option(tie('value'), { nil: undefined })),
    ),
  }));
  fc.assert(
    fc.property(value, (one) => [...jsonPieces(one)].join('') === JSON.stringify(one, null, 2)),
    seeded(150),
  );
});

it('keeps each piece of a long report short', () => {
  const pieces = [...jsonPieces({ lanes: [{ objects: Array(10_000).fill({ id: 'a' }) }] })];
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(5000);
});

it('works out the items of a lazy list only as they are printed', () => {
  let described = 0;
  jsonPieces(new LazyList(Array(1000).fill('a'), () => ++described)).next();
  expect(described).toBe(40);
});
