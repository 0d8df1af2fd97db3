// Reads the target, and decides what is left to do there. It writes nothing.
import pMap from 'p-map';
import { type Json, sameData, textAt, valueAt } from '../../core/manifest/json';
import { CLUSTER, NAMESPACE } from '../../core/manifest/kinds';
import { progressBar } from '../progress';
import { type Api, ApiError, isSuccess, reasonIn } from './api';
import { canPause, isPaused, markOn } from './bodies';
import type { Item } from './items';
import { type Address, addressesOf, CONCURRENT_READS } from './kinds';
import type { Objection } from './objection';

/**
 * `created` still needs its patch. `reused` is the target's own. `gone` was removed after a Cluster had been unpaused,
 * perhaps by its controllers. `taken` is somebody else's.
 */
export type State = 'missing' | 'created' | 'finished' | 'reused' | 'gone' | 'taken';

export interface Entry extends Address {
  item: Item;
  state: State;
  /** As the target had it. */
  live: Json | undefined;
}

export interface Survey {
  /** In plan order. */
  entries: Entry[];
  missingNamespaces: string[];
  objections: Objection[];
}

type Found = Omit<Entry, 'state'>;

export const namespacePath = (name: string): string => `/api/v1/namespaces/${encodeURIComponent(name)}`;
export const uidOf = (live: Json | undefined): string => textAt(live, 'metadata', 'uid');
const isEnding = (live: Json | undefined): boolean => textAt(live, 'metadata', 'deletionTimestamp') !== '';
const idsOf = (some: readonly Found[]): string[] => some.map(({ item }) => item.object.id);

export function differsFromBackup({ item, live }: Entry): boolean {
  return ['spec', 'data'].some((key) => !sameData(valueAt(live, key), item.object.body[key]));
}

/** Someone who may write in a namespace may still be barred from reading it. The first create then says if it is missing. */
async function namespaceNamed(name: string, api: Api): Promise<Json | undefined> {
  const answer = await api.send('GET', namespacePath(name));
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

function withStates(found: readonly Found[], isResuming: boolean): Entry[] {
  const markOf = ({ live, item }: Found): string | undefined => (isResuming ? markOn(live, item.object) : undefined);
  const own = found.filter(({ item }) => !item.isShared);
  const isUnmarked = (one: Found): boolean => one.live !== undefined && !markOf(one);
  const wereAllCreated = own.some((one) => markOf(one) === 'all-created') || (isResuming && own.every(isUnmarked));
  const isRunning = wereAllCreated && own.some((one) => one.item.object.groupKind === CLUSTER && isUnmarked(one));
  const stateOf = (one: Found): State => {
    if (!one.live) return isRunning ? 'gone' : 'missing';
    if (markOf(one)) return 'created';
    return one.item.isShared ? 'reused' : wereAllCreated ? 'finished' : 'taken';
  };
  return found.map((one) => ({ ...one, state: stateOf(one) }));
}

function conflictsIn(entries: readonly Entry[], isResuming: boolean): Objection[] {
  const originals = entries.filter(({ item, live }) => !item.isShared && live && uidOf(live) === item.object.uid);
  if (originals.length > 0)
    return [
      {
        title: 'The target is the source. These objects exist already, with the uids in the backup',
        lines: idsOf(originals),
      },
    ];
  const missing = new Set(entries.filter(({ state }) => state === 'missing').map(({ item }) => item));
  const taken = entries.filter(({ state }) => state === 'taken');
  const isUnfinished = taken.some(({ live, item }) => markOn(live, item.object));
  const begun = entries.filter(({ state }) => state === 'created' || state === 'finished');
  const advice = isUnfinished ? ', from a restore that is not finished. To finish it, add --resume' : '';
  return [
    {
      title: `These objects exist already${isResuming ? ', and this restore did not create them' : advice}`,
      lines: idsOf(taken),
    },
    {
      title: 'These objects are being deleted in the target. Wait until they are gone',
      lines: idsOf(entries.filter(({ state, live }) => (state === 'reused' || state === 'created') && isEnding(live))),
    },
    {
      title: 'These objects have lost an owner since they were restored. Wait until the target has deleted them',
      lines: idsOf(begun.filter(({ item }) => item.owners.some((owner) => missing.has(owner)))),
    },
    {
      title: 'These were unpaused before everything exists. Pause them again',
      lines: idsOf(
        begun.filter(
          ({ item: { object }, live, state }) =>
            missing.size > 0 && state === 'created' && canPause(object) && !isPaused(live, object),
        ),
      ),
    },
  ];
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
    ],
  };
}
