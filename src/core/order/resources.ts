import { kindDefinedBy } from '../kube/crdVersions';
import { CRD } from '../kube/kinds';
import { groupKindOf, type KubeObject, splitGroupKind } from '../kube/object';
import { textAt } from '../util/json';

/** Gives `plural.group` for `Kind.group`, as kubectl and Velero name a kind. */
export type ResourceNamer = (groupKind: string) => string;

/** `plural.group` by `Kind.group`, for each loaded CRD. */
export function declaredResources(objects: readonly KubeObject[]): Map<string, string> {
  const names = new Map<string, string>();
  for (const object of objects) {
    const plural = object.groupKind === CRD ? textAt(object.body, 'spec', 'names', 'plural') : '';
    if (plural) names.set(kindDefinedBy(object), groupKindOf(textAt(object.body, 'spec', 'group'), plural));
  }
  return names;
}

/** A manifest does not carry its plural: it comes from a loaded CRD, or else from English. */
export function resourceNamer(objects: readonly KubeObject[]): ResourceNamer {
  const names = declaredResources(objects);
  return (groupKind) => {
    const { group, kind } = splitGroupKind(groupKind);
    return names.get(groupKind) ?? groupKindOf(group, pluralOf(kind));
  };
}

function pluralOf(kind: string): string {
  const word = kind.toLowerCase();
  // Kinds such as Endpoints and Manifests are plural already.
  if (/[b-df-hj-rtv-z]s$/.test(kind)) return word;
  if (/(s|x|ch|sh)$/.test(word)) return `${word}es`;
  return /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : `${word}s`;
}
