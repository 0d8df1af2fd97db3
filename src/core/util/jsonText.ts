import { isInteger, parse, stringify } from 'lossless-json';
import type { Json } from './json';

const LONG_INTEGER = /[:,[]\s*-?\d{16}/;

const exactNumber = (digits: string): number | bigint =>
  isInteger(digits) && !Number.isSafeInteger(Number(digits)) ? BigInt(digits) : Number(digits);

/** Well below the limit on nesting, so the count need not be exact. */
const SHALLOW = 40;

/** False if the value is deep, or has a number that JSON.parse may have rounded. */
function isPlain(value: Json | undefined, depth = 0): boolean {
  if (typeof value === 'number') return Math.abs(value) < 2 ** 53;
  if (typeof value !== 'object' || value === null) return true;
  if (depth > SHALLOW) return false;
  if (Array.isArray(value)) return value.every((item) => isPlain(item, depth + 1));
  for (const key in value) if (!isPlain(value[key], depth + 1)) return false;
  return true;
}

function unlessMalformed(read: () => Json): Json | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** The value, or undefined if the text is not strict JSON. */
export function parseJson(text: string): Json | undefined {
  return unlessMalformed(() => {
    // JSON.parse is many times faster, but rounds integers beyond 2^53.
    const value: Json = JSON.parse(text);
    if (isPlain(value) || !LONG_INTEGER.test(text)) return value;
    return parse(text, null, { parseNumber: exactNumber, onDuplicateKey: ({ newValue }) => newValue }) as Json;
  });
}

/** The same, but undefined too for a value that is deep or has a long integer. */
export function parsePlainJson(text: string): Json | undefined {
  const value = unlessMalformed(() => JSON.parse(text));
  return value !== undefined && isPlain(value) ? value : undefined;
}

/** Undefined for a value with a long integer. JSON.stringify is many times faster, but refuses those. */
export function writePlainJson(value: Json): string | undefined {
  try {
    return JSON.stringify(value);
  } catch (error) {
    if (error instanceof TypeError) return undefined;
    throw error;
  }
}

export const writeJson = (value: Json): string => writePlainJson(value) ?? stringify(value) ?? '';
