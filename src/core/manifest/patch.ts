import type { Collection } from './collect';
import { groupBy } from './collections';
import { withBody } from './identify';
import { isMapping, type Json, type Mapping } from './json';
import type { KubeObject } from './object';

export interface Patch {
  id: string;
  /** A JSON merge patch (RFC 7386). */
  merge: Mapping;
}

export function merged(target: Json | undefined, patch: Json): Json {
  if (!isMapping(patch)) return patch;
  const entries = new Map(Object.entries(isMapping(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) entries.delete(key);
    else entries.set(key, merged(entries.get(key), value));
  }
  return Object.fromEntries(entries);
}

/** The same objects with these patches applied in turn. A patch for an object that is not loaded does nothing. */
export function patched({ objects, conflicts }: Collection, patches: readonly Patch[]): Collection {
  const byId = groupBy(patches, ({ id }) => id);
  const result = objects.map((object): KubeObject => {
    const own = byId.get(object.id);
    if (!own) return object;
    const value = own.reduce<Json>((body, { merge }) => merged(body, merge), object.body);
    const reread = withBody(object, value);
    return typeof reread === 'string' ? object : { ...reread, id: object.id };
  });
  return {
    objects: result,
    conflicts: conflicts.map(({ kept, others }) => ({ kept: result[kept.index] ?? kept, others })),
  };
}
