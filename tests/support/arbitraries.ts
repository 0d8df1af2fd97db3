import fc from 'fast-check';
import { TIE_BREAK_NAMES } from '../../src/core/order/kindOrder';

export const seeded = (numRuns) => ({ seed: 20_250_401, numRuns });

const AWKWARD = [
  ...'yes No on y ~ null 0644 0o7 0X1F 0B1 1_e3 1e3 .5 .inf 1:30 2024-01-01 << = * &a *a !x - --- ... # // /* ` " \\'.split(
    ' ',
  ),
  ...['', ' ', 'a: b', 'a #b', '{a}', '[a', 'a,b', '- a', '? a', 'a\n---\nb', 'a\nkind: b\n', ' a\n b', '\t', '\r\n'],
  ...['\0', '\x7f', '\x85', '\xa0', '\u2028', '\ufeff', '__proto__', 'toString', '9007199254740993', 'First', 'L12'],
];

/** Strings that a careless writer or reader would change. */
export const awkwardText = fc.oneof(
  fc.constantFrom(...AWKWARD),
  fc.array(fc.constantFrom(...AWKWARD), { maxLength: 3 }).map((parts) => parts.join('')),
  fc.string({ unit: 'binary', maxLength: 6 }),
);

export const mappingOf = (value, minLength = 0) =>
  fc.array(fc.tuple(awkwardText, value), { minLength, maxLength: 3 }).map(Object.fromEntries);

const scalar = fc.oneof(
  awkwardText,
  fc.constantFrom(null, true, false, 0.5, -1.25e-7, 1e21, 2n ** 63n - 1n, -(2n ** 53n) - 1n),
  fc.integer(),
);

export const data = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, scalar, fc.array(tie('value'), { maxLength: 3 }), mappingOf(tie('value'))),
})).value;

export const tieBreak = fc.constantFrom(...TIE_BREAK_NAMES);

/** An order without repeats, cut into its two sides at a random place. */
export const orderOf = (entry) =>
  fc.tuple(fc.uniqueArray(entry, { maxLength: 5, selector: JSON.stringify }), fc.nat(5)).map(([entries, cut]) => ({
    first: entries.slice(0, cut),
    last: entries.slice(cut),
  }));

export const withShuffle = (lists) =>
  lists.chain((list) => fc.tuple(fc.constant(list), fc.shuffledSubarray(list, { minLength: list.length })));
