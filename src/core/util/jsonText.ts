import { isInteger, parse, stringify } from 'lossless-json';
import type { Json } from './json';

const LONG_INTEGER = /[:,[]\s*-?\d{16}/;

const exactNumber = (digits: string): number | bigint =>
  isInteger(digits) && !Number.isSafeInteger(Number(digits)) ? BigInt(digits) : Number(digits);

/** The value, or undefined if the text is not strict JSON. */
export function parseJson(text: string): Json | undefined {
  try {
    // JSON.parse is many times faster, but rounds integers beyond 2^53.
    if (!LONG_INTEGER.test(text)) return JSON.parse(text);
    return parse(text, null, { parseNumber: exactNumber, onDuplicateKey: ({ newValue }) => newValue }) as Json;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

export function writeJson(value: Json): string {
  try {
    // Many times faster, but it refuses a bigint.
    return JSON.stringify(value);
  } catch {
    return stringify(value) ?? '';
  }
}
