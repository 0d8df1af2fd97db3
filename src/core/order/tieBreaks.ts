import { CRD, NAMESPACE } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { compareText } from '../util/collections';
import type { TieBreakName } from './kindOrder';
import { resourceNamer } from './resources';

export interface TieKey {
  label: string;
  of(object: KubeObject): string;
}

export interface TieBreak {
  /** What it sorts by, in words. */
  summary: string;
  /** Compared in turn, in byte order. Input order breaks the remaining ties. */
  keys(objects: readonly KubeObject[]): readonly TieKey[];
  /** A kind that this tool puts ahead of every weight. */
  alwaysFirst?: string;
}

const group: TieKey = { label: 'API group', of: (object) => object.group };
const version: TieKey = { label: 'API version', of: (object) => object.version };
const kind: TieKey = { label: 'kind', of: (object) => object.kind };
const namespace: TieKey = { label: 'namespace', of: (object) => object.namespace };
const name: TieKey = { label: 'name', of: (object) => object.name };

/** Kustomize compares joined strings whose separators sort high, so namespace `a` comes after `a-b`. */
function kustomizeKeys(objects: readonly KubeObject[]): TieKey[] {
  const joined = (object: KubeObject): string => `${object.group || '~G'}_${object.version}_${object.kind}`;
  // Kustomize also puts core Namespaces ahead of another group's kind of that name.
  const [sameNamed] = objects
    .filter((object) => object.kind === NAMESPACE && object.group)
    .map(joined)
    .sort();
  return [
    {
      label: 'API group, version and kind',
      of: (object) => (sameNamed && object.groupKind === NAMESPACE ? sameNamed.slice(0, -1) : joined(object)),
    },
    { label: 'namespace and name', of: (object) => `${object.namespace || '~X'}|${object.name}` },
  ];
}

function veleroKeys(objects: readonly KubeObject[]): TieKey[] {
  const resourceOf = resourceNamer(objects);
  return [
    { label: 'resource name', of: (object) => resourceOf(object.groupKind) },
    namespace,
    { label: 'file name in the backup', of: (object) => `${object.name}.json` },
  ];
}

export const TIE_BREAKS: Readonly<Record<TieBreakName, TieBreak>> = {
  clusterctl: { summary: 'GVK, then name', keys: () => [group, version, kind, name, namespace] },
  flux: { summary: 'group, kind, namespace', keys: () => [group, kind, namespace, name] },
  kustomize: { summary: 'GVK with core last', keys: kustomizeKeys },
  tilt: { summary: 'input order', keys: () => [] },
  helm: { summary: 'kind, then input order', keys: () => [kind] },
  argocd: { summary: 'name alone', keys: () => [name] },
  velero: { summary: 'resource, namespace', keys: veleroKeys, alwaysFirst: CRD },
};

/** Each object's place under these keys alone, by object index. Sorting once makes every later edit a bucket pass. */
export function tieRanks(objects: readonly KubeObject[], keys: readonly TieKey[]): Int32Array {
  const columns = keys.map((key) => objects.map(key.of));
  const compare = (a: number, b: number): number => {
    for (const column of columns) if (column[a] !== column[b]) return compareText(column[a] ?? '', column[b] ?? '');
    return 0;
  };
  const ranks = new Int32Array(objects.length);
  objects
    .map(({ index }) => index)
    .sort(compare)
    .forEach((index, rank) => {
      ranks[index] = rank;
    });
  return ranks;
}
