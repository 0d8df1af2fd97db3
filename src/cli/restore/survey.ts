// Reads the target. It writes nothing.
import pMap from 'p-map';
import { type Json, listAt, textAt } from '../../core/manifest/json';
import { CLUSTER, NAMESPACE } from '../../core/manifest/kinds';
import { progressBar } from '../progress';
import { type Api, ApiError, isSuccess, reasonIn } from './api';
import { markOn } from './bodies';
import { conflictsIn } from './conflicts';
import type { Item } from './items';
import { type Address, addressesOf, CONCURRENT_READS } from './kinds';
import type { Objection } from './objection';
import { type Entry, type Found, isEnding, withStates } from './states';

export interface Survey {
  /** In plan order. */
  entries: Entry[];
  missingNamespaces: string[];
  objections: Objection[];
}

/** Someone who may write in a namespace may still be barred from reading it. The first create then says if it is missing. */
async function namespaceNamed(name: string, api: Api): Promise<Json | undefined> {
  const answer = await api.send('GET', `/api/v1/namespaces/${encodeURIComponent(name)}`);
  if (!isSuccess(answer) && ![403, 404].includes(answer.status)) throw new ApiError(reasonIn(answer));
  return answer.status === 404 ? undefined : answer.body;
}

async function look(
  items: readonly Item[],
  addressOf: (item: Item) => Address | undefined,
  api: Api,
): Promise<Found[]> {
  const progress = progressBar('checking the target', items.length);
  const lookAt = async (item: Item): Promise<Found[]> => {
    const address = addressOf(item);
    if (!address) return [];
    const live = await api.get(address.path).catch((error: unknown) => {
      throw error instanceof ApiError ? new ApiError(`${item.object.id}: ${error.message}`) : error;
    });
    progress.advance();
    return [{ ...address, item, live }];
  };
  return (await pMap(items, lookAt, { concurrency: CONCURRENT_READS }).finally(progress.clear)).flat();
}

/** A resume that finds none of its objects may lack a rename that the first run had. Who may not list Clusters is not told. */
async function restoredElsewhere(entries: readonly Entry[], api: Api): Promise<string[]> {
  const clusters = entries.filter(({ item }) => item.object.groupKind === CLUSTER);
  const [first] = clusters;
  if (!first || clusters.some(({ live }) => live)) return [];
  const { body } = await api.send('GET', first.collection.replace(/\/namespaces\/[^/]+/, ''));
  return listAt(body, 'items').flatMap((live) =>
    clusters
      .filter(({ item }) => markOn(live, item.object))
      .map(
        ({ item }) =>
          `${item.object.id}, as ${textAt(live, 'metadata', 'namespace')}/${textAt(live, 'metadata', 'name')}`,
      ),
  );
}

export async function survey(items: readonly Item[], api: Api, isResuming: boolean): Promise<Survey> {
  const objects = items.map(({ object }) => object);
  const { addresses, unserved } = await addressesOf(objects, api);
  const isHomeless = ({ isNamespaced, namespace }: Address): boolean => isNamespaced && !namespace;
  const homeless = [...addresses].filter(([, address]) => isHomeless(address)).map(([{ id }]) => id);
  const addressOf = ({ object }: Item): Address | undefined => {
    const address = addresses.get(object);
    return address && isHomeless(address) ? undefined : address;
  };
  const names = [...new Set(items.flatMap((item) => addressOf(item)?.namespace || []))].sort();
  const namespaces = await pMap(names, (name) => namespaceNamed(name, api), { concurrency: CONCURRENT_READS });
  const planned = new Set(objects.filter(({ groupKind }) => groupKind === NAMESPACE).map(({ name }) => name));
  const entries = withStates(await look(items, addressOf, api), isResuming);
  return {
    entries,
    missingNamespaces: names.filter((name, at) => !namespaces[at] && !planned.has(name)),
    objections: [
      {
        title: 'The target does not serve these kinds at these versions. Install or upgrade their providers',
        lines: unserved,
        isWhole: true,
      },
      { title: 'These objects need a namespace, and have none', lines: homeless },
      {
        title: 'These namespaces are being deleted in the target',
        lines: names.filter((_, at) => isEnding(namespaces[at])),
      },
      ...conflictsIn(entries, isResuming),
      {
        title: 'These Clusters are being restored under other names. Resume with the mutators of that run',
        lines: isResuming ? await restoredElsewhere(entries, api) : [],
      },
    ],
  };
}
