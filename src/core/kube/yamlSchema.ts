import {
  DUMP_SCHEMA,
  defineScalarTag,
  intYaml11Tag,
  mapTag,
  NOT_RESOLVED,
  type ScalarTagDefinition,
  Schema,
  seqTag,
  strTag,
} from 'js-yaml';
import type { Json } from '../util/json';

export const PREFIX = 'tag:yaml.org,2002:';
const NUMBER_STARTS = [...'+-0123456789'];
const never = (): boolean => false;

function wordsTag<T>(name: string, spellings: [words: string[], value: T][]): ScalarTagDefinition<T> {
  const values = new Map(spellings.flatMap(([words, value]) => words.map((word) => [word, value] as const)));
  const longest = Math.max(...Array.from(values.keys(), ({ length }) => length));
  return defineScalarTag<T>(PREFIX + name, {
    implicit: true,
    identify: never,
    implicitFirstChars: [...new Set([...values.keys()].map((word) => word.charAt(0)))],
    resolve: (word) => (word.length <= longest && values.has(word) ? (values.get(word) as T) : NOT_RESOLVED),
  });
}

/** Most words that start with a digit are uids and dates. No number has a dash after a digit. */
const isDashed = (word: string): boolean => /\d-/.test(word);

function resolveInteger(word: string): number | bigint | typeof NOT_RESOLVED {
  if (isDashed(word)) return NOT_RESOLVED;
  const match = /^([-+]?)(0[xX][\da-fA-F]+|0[bB][01]+|0[oO]?[0-7]+|0|[1-9]\d*)$/.exec(word.replaceAll('_', ''));
  if (!match) return NOT_RESOLVED;
  const [, sign, written = ''] = match;
  const digits = /^0\d/.test(written) ? `0o${written}` : written;
  const size = Number(digits);
  if (Number.isSafeInteger(size)) return sign === '-' && size ? -size : size;
  if (!Number.isFinite(size)) return NOT_RESOLVED;
  return sign === '-' ? -BigInt(digits) : BigInt(digits);
}

function resolveFloat(word: string): number | typeof NOT_RESOLVED {
  if (isDashed(word)) return NOT_RESOLVED;
  const digits = word.replaceAll('_', '');
  const isFloat = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/.test(digits) && Number.isFinite(Number(digits));
  // A negative zero would not survive the way through JSON from a worker.
  return isFloat ? Number(digits) || 0 : NOT_RESOLVED;
}

/** Scalars as kubectl reads them: `yes` is true, `0644` is octal, and dates and `1:30` stay strings. */
const IMPLICIT_TAGS: ScalarTagDefinition<Json>[] = [
  wordsTag('null', [[['', '~', 'null', 'Null', 'NULL'], null]]),
  wordsTag('bool', [
    ['y Y yes Yes YES on On ON true True TRUE'.split(' '), true],
    ['n N no No NO off Off OFF false False FALSE'.split(' '), false],
  ]),
  defineScalarTag(`${PREFIX}int`, {
    implicit: true,
    identify: never,
    implicitFirstChars: NUMBER_STARTS,
    resolve: resolveInteger,
  }),
  defineScalarTag(`${PREFIX}float`, {
    implicit: true,
    identify: never,
    implicitFirstChars: [...NUMBER_STARTS, '.'],
    // Only under an explicit `!!float` does an integer get this far.
    resolve: (word, isExplicit) => {
      const integer = isExplicit ? resolveInteger(word) : NOT_RESOLVED;
      return integer === NOT_RESOLVED ? resolveFloat(word) : Number(integer);
    },
  }),
];

export const READ_SCHEMA = new Schema([strTag, seqTag, mapTag, ...IMPLICIT_TAGS]);

/** Writes bigints, and quotes the strings that only Go takes for numbers, such as `0X1F` and `1_e3`. */
export const WRITE_SCHEMA = DUMP_SCHEMA.withTags(
  // Under any other tag's name, a bigint would be written with that tag and in quotes.
  defineScalarTag(`${PREFIX}int`, {
    implicit: true,
    identify: (value) => typeof value === 'bigint' || intYaml11Tag.identify(value),
    resolve: resolveInteger,
    checkPattern: (word) => intYaml11Tag.checkPattern(word) || resolveInteger(word) !== NOT_RESOLVED,
  }),
  defineScalarTag('!go-float', { implicit: true, identify: never, resolve: resolveFloat }),
);
