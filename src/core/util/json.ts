/** Integers beyond 2^53 are bigints, so that they are written out as they came in. */
export type Json = null | boolean | number | bigint | string | Json[] | Mapping;
export interface Mapping {
  [key: string]: Json;
}

export function isMapping(value: Json | undefined): value is Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueAt(root: Json | undefined, ...keys: string[]): Json | undefined {
  let value = root;
  for (let at = 0; at < keys.length && value !== undefined; at++) value = entryOf(value, keys[at] ?? '');
  return value;
}

/** A mapping's own value for that key. Most keys are absent, and looking is quicker than asking whether it is own. */
export function entryOf(mapping: Json, key: string): Json | undefined {
  const value = isMapping(mapping) ? mapping[key] : undefined;
  const mayBeInherited = typeof value === 'function' || (value !== undefined && key === '__proto__');
  return mayBeInherited && !Object.hasOwn(mapping as Mapping, key) ? undefined : value;
}

/** The string at that path, or the empty string. */
export function textAt(root: Json | undefined, ...keys: string[]): string {
  const value = valueAt(root, ...keys);
  return typeof value === 'string' ? value : '';
}

/** The list at that path, or an empty one. */
export function listAt(root: Json | undefined, ...keys: string[]): Json[] {
  const value = valueAt(root, ...keys);
  return Array.isArray(value) ? value : [];
}

/** Equal data, whatever the order of keys. */
export function sameData(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => sameData(item, b[index]));
  }
  if (isMapping(a) && isMapping(b)) {
    const keys = Object.keys(a);
    return keys.length === Object.keys(b).length && keys.every((key) => sameData(a[key], valueAt(b, key)));
  }
  return false;
}

/** Applies a JSON merge patch (RFC 7386). */
export function merged(target: Json | undefined, patch: Json): Json {
  if (!isMapping(patch)) return patch;
  const entries = new Map(Object.entries(isMapping(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) entries.delete(key);
    else entries.set(key, merged(entries.get(key), value));
  }
  return Object.fromEntries(entries);
}
