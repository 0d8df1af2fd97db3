import pMap from 'p-map';
import type { KubeObject } from '../core/kube/object';
import type { Resource, Target } from '../core/transfer/target';
import { namespaceIn, servedAs } from '../core/transfer/target';
import { groupBy } from '../core/util/collections';
import { listAt, textAt, valueAt } from '../core/util/json';
import { type ApiClient, ApiError } from './client';

export const CONCURRENT_READS = 8;

const rootOf = ({ group, version }: KubeObject): string =>
  `${group ? `/apis/${encodeURIComponent(group)}` : '/api'}/${encodeURIComponent(version)}`;

/** Asks which of these objects' kinds the server has, and under which names. */
export async function discover(objects: readonly KubeObject[], client: ApiClient): Promise<Target['resources']> {
  // One request alone, so that a wrong address or credential is reported once.
  if (listAt(await client.get('/api'), 'versions').length === 0)
    throw new ApiError('it does not answer as an API server');
  const resources = new Map<string, Resource>();
  const ask = async ([root, ofVersion]: [string, KubeObject[]]): Promise<void> => {
    const served = listAt(await client.get(root), 'resources').filter((one) => !textAt(one, 'name').includes('/'));
    for (const [key, [{ kind }]] of groupBy(ofVersion, servedAs)) {
      const resource = served.find((one) => textAt(one, 'kind') === kind);
      if (resource)
        resources.set(key, { name: textAt(resource, 'name'), isNamespaced: valueAt(resource, 'namespaced') === true });
    }
  };
  await pMap(groupBy(objects, rootOf), ask, { concurrency: CONCURRENT_READS });
  return resources;
}

/** Where objects of this one's kind are listed and created. An empty namespace means all. */
export function collectionPath(
  object: KubeObject,
  resources: Target['resources'],
  namespace = namespaceIn(resources, object),
): string {
  const scope = namespace ? `/namespaces/${encodeURIComponent(namespace)}` : '';
  return `${rootOf(object)}${scope}/${resources.get(servedAs(object))?.name}`;
}

export function objectPath(object: KubeObject, resources: Target['resources']): string {
  return `${collectionPath(object, resources)}/${encodeURIComponent(object.name)}`;
}
