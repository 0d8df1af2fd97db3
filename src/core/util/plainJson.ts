import type { Json } from './json';

/** Well below the limit on nesting, so the count need not be exact. */
const SHALLOW = 40;

const NOT_PLAIN = Number.POSITIVE_INFINITY;

/** Counts values and characters. Infinite if the value is deep, or has a number that JSON would not keep exact. */
export function plainSize(value: Json | undefined, depth = 0): number {
  if (typeof value === 'string') return 1 + value.length;
  if (typeof value === 'number') return Math.abs(value) < 2 ** 53 && !Object.is(value, -0) ? 1 : NOT_PLAIN;
  if (typeof value === 'boolean' || value === null) return 1;
  if (typeof value !== 'object' || depth > SHALLOW) return NOT_PLAIN;
  let size = 1;
  if (Array.isArray(value)) for (const item of value) size += plainSize(item, depth + 1);
  else for (const key in value) size += key.length + plainSize(value[key], depth + 1);
  return size;
}

export const isPlain = (value: Json): boolean => plainSize(value) < NOT_PLAIN;
