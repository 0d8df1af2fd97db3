import { pausePatch } from '../clusterctl/pausing';
import type { KubeObject } from '../kube/object';
import { merged } from '../util/json';
import { writeJson } from '../util/jsonText';
import { type Prose, printableData, say } from '../util/prose';

/** File systems allow 255 bytes, and a name alone may take 253. */
const MAX_STEM = 230;

/** The files of a `--to-directory` folder, by name: one JSON object in each, and nothing else. */
export function backupFiles(objects: readonly KubeObject[]): Map<string, string> {
  const files = new Map<string, string>();
  const taken = new Set<string>();
  for (const object of objects) {
    const { kind, namespace, name } = object;
    // A restore unpauses a Cluster last. Its controllers would otherwise replace the keys and machines that are yet to come.
    const body = merged(object.body, pausePatch(object, true));
    // clusterctl's names leave out the API group, and would overwrite each other. It restores from a file of any name.
    const stemOf = (copy: number): string =>
      `${kind.slice(0, 100)}_${namespace.slice(0, 63)}${copy > 1 ? `_${copy}` : ''}_${name}`
        .replace(/[^\w.:${}-]/g, '-')
        .slice(0, MAX_STEM);
    let copy = 1;
    while (taken.has(stemOf(copy).toLowerCase())) copy++;
    taken.add(stemOf(copy).toLowerCase());
    files.set(`${stemOf(copy)}.yaml`, printableData(writeJson(body)));
  }
  return files;
}

/** What would go wrong if `clusterctl move --from-directory` were given these objects. */
export function restoreCaveats(objects: readonly KubeObject[]): Prose[] {
  return objects.some(({ uid }) => !uid)
    ? [
        say`Some objects have no uid, so ${{ code: '--from-directory' }} cannot restore them. It needs a backup or a dump.`,
      ]
    : [];
}
