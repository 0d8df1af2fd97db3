import pMap from 'p-map';
import { groupBy } from '../../core/manifest/collections';
import { listAt, textAt, valueAt } from '../../core/manifest/json';
import type { KubeObject } from '../../core/manifest/object';
import { counted } from '../../core/manifest/prose';
import { type Api, ApiError } from './api';

export const CONCURRENT_READS = 8;

export interface Address {
  /** Where such objects are created. */
  collection: string;
  path: string;
  /** Empty for a cluster-scoped kind. */
  namespace: string;
  isNamespaced: boolean;
}

const rootOf = ({ group, version }: KubeObject): string =>
  `${group ? `/apis/${encodeURIComponent(group)}` : '/api'}/${encodeURIComponent(version)}`;

/** Asks the target where each object belongs. `unserved` describes the kinds that it has no place for. */
export async function addressesOf(
  objects: readonly KubeObject[],
  api: Api,
): Promise<{ addresses: Map<KubeObject, Address>; unserved: string[] }> {
  // One request alone, so that a wrong address or credential is reported once.
  if (listAt(await api.get('/api'), 'versions').length === 0) throw new ApiError('it does not answer as an API server');
  const addresses = new Map<KubeObject, Address>();
  const locate = async ([root, ofVersion]: [string, KubeObject[]]): Promise<string[]> => {
    const resources = listAt(await api.get(root), 'resources').filter((one) => !textAt(one, 'name').includes('/'));
    return [...groupBy(ofVersion, ({ kind }) => kind)].flatMap(([kind, ofKind]) => {
      const resource = resources.find((one) => textAt(one, 'kind') === kind);
      if (!resource) return `${ofKind[0].groupKind} at ${ofKind[0].version} (${counted(ofKind.length, 'object')})`;
      const isNamespaced = valueAt(resource, 'namespaced') === true;
      for (const object of ofKind) {
        const namespace = isNamespaced ? object.namespace : '';
        const collection = `${root}${namespace && `/namespaces/${encodeURIComponent(namespace)}`}/${textAt(resource, 'name')}`;
        addresses.set(object, {
          collection,
          path: `${collection}/${encodeURIComponent(object.name)}`,
          namespace,
          isNamespaced,
        });
      }
      return [];
    });
  };
  const unserved = await pMap(groupBy(objects, rootOf), locate, { concurrency: CONCURRENT_READS });
  return { addresses, unserved: unserved.flat().sort() };
}
