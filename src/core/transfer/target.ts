import type { KubeObject } from '../kube/object';
import type { Json } from '../util/json';

export interface Resource {
  /** The plural that the server uses in paths. */
  name: string;
  isNamespaced: boolean;
}

/** What was read from the target cluster. */
export interface Target {
  /** The kinds that it serves, by `servedAs`. */
  resources: ReadonlyMap<string, Resource>;
  /** The namespaces that it has, or would not tell about. */
  namespaces: ReadonlyMap<string, Json>;
  /** Its objects that have the id of one to be sent, by that id. */
  objects: ReadonlyMap<string, Json>;
  /** Its Clusters in any namespace. They are read only for a resume that finds none of its own. */
  clusters: readonly Json[];
}

/** As much of an object as a path needs. */
export type Locator = Pick<KubeObject, 'groupKind' | 'group' | 'version' | 'namespace' | 'name'>;

export const servedAs = ({ groupKind, version }: Pick<Locator, 'groupKind' | 'version'>): string =>
  `${groupKind} at ${version}`;

/** Where the target would keep it, which is empty for a cluster-scoped kind. Undefined if it has no place for it. */
export function namespaceIn(resources: Target['resources'], object: Locator): string | undefined {
  const resource = resources.get(servedAs(object));
  return resource && (resource.isNamespaced ? object.namespace || undefined : '');
}

export function namespacesOf(objects: readonly KubeObject[], resources: Target['resources']): string[] {
  return [...new Set(objects.flatMap((object) => namespaceIn(resources, object) || []))].sort();
}
