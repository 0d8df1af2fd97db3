import pMap from 'p-map';
import { CLUSTER } from '../core/kube/kinds';
import type { KubeObject } from '../core/kube/object';
import type { Target } from '../core/transfer/target';
import { namespaceIn, namespacesOf } from '../core/transfer/target';
import type { Json } from '../core/util/json';
import { listAt } from '../core/util/json';
import { ApiClient, ApiError, isSuccess, reasonIn } from './client';
import { CONCURRENT_READS, collectionPath, discover, objectPath } from './discovery';
import type { Listener } from './events';
import type { Endpoint } from './kubeconfig';

/** Someone who may write in a namespace may still be barred from reading it. The first create then says if it is missing. */
async function namespaceNamed(name: string, client: ApiClient): Promise<Json | undefined> {
  const response = await client.send('GET', `/api/v1/namespaces/${encodeURIComponent(name)}`);
  if (!isSuccess(response) && ![403, 404].includes(response.status)) throw new ApiError(reasonIn(response));
  return response.status === 404 ? undefined : response.body;
}

/** Reads a few at a time, and keeps those that exist. */
async function readAll<T>(
  keys: readonly T[],
  read: (key: T) => Promise<[string, Json | undefined]>,
): Promise<Map<string, Json>> {
  const found = await pMap(keys, read, { concurrency: CONCURRENT_READS });
  return new Map(found.filter((entry): entry is [string, Json] => Boolean(entry[1])));
}

/** What the target has in the place of these objects. It writes nothing, and throws an ApiError if it cannot tell. */
export async function readTarget(
  wanted: readonly KubeObject[],
  endpoint: Endpoint,
  isResuming: boolean,
  listener: Listener,
): Promise<Target> {
  const reads = new AbortController();
  const client = new ApiClient(endpoint, reads.signal, (reason, pauseMs) =>
    listener({ type: 'retry', reason, pauseMs }),
  );
  try {
    const resources = await discover(wanted, client);
    const placed = wanted.filter((object) => namespaceIn(resources, object) !== undefined);
    const namespaces = await readAll(namespacesOf(placed, resources), async (name) => [
      name,
      await namespaceNamed(name, client),
    ]);
    const objects = await readAll(placed, async (object) => {
      const live = await client.get(objectPath(object, resources)).catch((error: unknown) => {
        throw error instanceof ApiError ? new ApiError(`${object.id}: ${error.message}`) : error;
      });
      listener({ type: 'read', id: object.id });
      return [object.id, live];
    });
    const own = placed.filter(({ groupKind }) => groupKind === CLUSTER);
    const sought = isResuming && !own.some(({ id }) => objects.has(id)) ? own[0] : undefined;
    // Who may not list Clusters is not told.
    const list = sought && (await client.send('GET', collectionPath(sought, resources, '')));
    return { resources, namespaces, objects, clusters: listAt(list?.body, 'items') };
  } finally {
    // After a failure, other reads may be waiting to try again.
    reads.abort();
  }
}
