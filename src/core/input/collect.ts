import { withBody } from '../kube/identify';
import type { KubeObject, Manifest } from '../kube/object';
import { versionOf } from '../kube/object';
import type { Patch } from '../kube/patch';
import { append, groupBy } from '../util/collections';
import type { Json } from '../util/json';
import { merged, sameData } from '../util/json';

export interface Duplicate {
  kept: KubeObject;
  others: Manifest[];
}

export interface Collection {
  objects: KubeObject[];
  /** Ids defined more than once with different content. */
  duplicates: Duplicate[];
}

/** One object for each id, at the place where the id first appears. */
export function collect(manifests: Iterable<Manifest>): Collection {
  const objects: KubeObject[] = [];
  const byId = new Map<string, KubeObject>();
  const repeats = new Map<KubeObject, Manifest[]>();
  const timesGenerated = new Map<string, number>();
  for (const manifest of manifests) {
    let { id } = manifest;
    if (manifest.generated) {
      // The server gives each of these its own name.
      const nth = (timesGenerated.get(id) ?? 0) + 1;
      timesGenerated.set(id, nth);
      if (nth > 1) id += `#${nth}`;
    }
    const first = byId.get(id);
    if (first) append(repeats, first, manifest);
    else {
      const object = placed(manifest, id, objects.length);
      byId.set(id, object);
      objects.push(object);
    }
  }
  const duplicates: Duplicate[] = [];
  for (const [first, later] of [...repeats].sort(([a], [b]) => a.index - b.index)) {
    const copies = [first, ...later];
    const best = copies.reduce((kept, copy) => (isBetter(kept, copy) ? kept : copy));
    const kept = placed(best, first.id, first.index);
    objects[kept.index] = kept;
    const others = copies.filter((copy) => copy !== best && !isSameObject(copy, best));
    if (others.length > 0) duplicates.push({ kept, others });
  }
  return { objects, duplicates };
}

/** Avoids a copy when the manifest already has this id and index, as in a single dump. */
function placed(manifest: Manifest, id: string, index: number): KubeObject {
  const isPlaced = (one: Manifest): one is KubeObject => one.id === id && one.index === index;
  return isPlaced(manifest) ? manifest : { ...manifest, id, index };
}

/**
 * Whether the earlier copy wins. A whole object beats a cut-down one, a dump beats a backup, and both beat a template.
 * Then the higher resourceVersion wins, and on a tie the later copy, as in an apply.
 */
function isBetter(earlier: Manifest, later: Manifest): boolean {
  const trust = (copy: Manifest): number => (copy.inBackup ? 1 : copy.uid ? 2 : 0) + (copy.isCutDown ? 0 : 3);
  const age = (copy: Manifest): number => Number(versionOf(copy.body));
  return (trust(earlier) - trust(later) || age(earlier) - age(later)) > 0;
}

function isSameObject(a: Manifest, b: Manifest): boolean {
  return (a.uid !== '' && a.uid === b.uid) || a.isCutDown !== b.isCutDown || sameData(a.body, b.body);
}

/** A patch for an object that is not loaded does nothing. */
export function patched({ objects, duplicates }: Collection, patches: readonly Patch[]): Collection {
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
    duplicates: duplicates.map(({ kept, others }) => ({ kept: result[kept.index] ?? kept, others })),
  };
}
