// What each object found in the target means for this restore.
import { isMapping, type Json, sameData, textAt, valueAt } from '../../core/manifest/json';
import { CLUSTER } from '../../core/manifest/kinds';
import { markOn } from './bodies';
import type { Item } from './items';
import type { Address } from './kinds';

/**
 * `created` still needs its patch. `reused` is the target's own. `gone` was removed after its Cluster had been unpaused,
 * perhaps by its controllers. `taken` is somebody else's.
 */
export type State = 'missing' | 'created' | 'finished' | 'reused' | 'gone' | 'taken';

export interface Found extends Address {
  item: Item;
  /** As the target had it. */
  live: Json | undefined;
}

export interface Entry extends Found {
  state: State;
}

export const uidOf = (live: Json | undefined): string => textAt(live, 'metadata', 'uid');
export const isEnding = (live: Json | undefined): boolean => textAt(live, 'metadata', 'deletionTimestamp') !== '';

/** The target may have added defaults, and the pause is ours to set. */
function holds(live: Json | undefined, saved: Json | undefined): boolean {
  if (isMapping(saved))
    return Object.entries(saved).every(([key, one]) => key === 'paused' || holds(valueAt(live, key), one));
  if (!Array.isArray(saved) || !Array.isArray(live))
    return saved === undefined || saved === null || sameData(live, saved);
  return live.length === saved.length && saved.every((one, at) => holds(live[at], one));
}

export function differsFromBackup({ item, live }: Found): boolean {
  return ['spec', 'data'].some((key) => !holds(valueAt(live, key), item.object.body[key]));
}

/** Takes them in plan order. */
export function withStates(found: readonly Found[], isResuming: boolean): Entry[] {
  const markOf = ({ live, item }: Found): string | undefined => (isResuming ? markOn(live, item.object) : undefined);
  const isUnmarked = (one: Found): boolean => one.live !== undefined && !markOf(one);
  const own = found.filter(({ item }) => !item.isShared);
  const wereAllCreated = own.some((one) => markOf(one) === 'all-created') || (isResuming && own.every(isUnmarked));
  const clusters = own.filter(({ item }) => item.object.groupKind === CLUSTER);
  const hasUnpaused = wereAllCreated && clusters.some(isUnmarked);
  // One that is absent by then may have been unpaused, and then deleted.
  const released = new Set(clusters.filter((one) => hasUnpaused && !markOf(one)).map(({ item }) => item.object.id));
  const gone = new Set<Item>();
  const stateOf = (one: Found): State => {
    const { item, live } = one;
    if (markOf(one)) return 'created';
    if (live) return item.isShared ? 'reused' : wereAllCreated ? 'finished' : 'taken';
    if (!released.has(item.clusterId ?? '') && !item.owners.some((owner) => gone.has(owner))) return 'missing';
    gone.add(item);
    return 'gone';
  };
  return found.map((one) => ({ ...one, state: stateOf(one) }));
}
