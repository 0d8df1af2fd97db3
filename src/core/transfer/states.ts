// What each object found in the target means for this restore.

import { clusterBoundBy } from '../clusterctl/bindings';
import { CLUSTER } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { isMapping, type Json, sameData, valueAt } from '../util/json';
import { markOn } from './bodies';
import type { TransferItem } from './items';

/**
 * `created` still needs its patch. `reused` is the target's own. `gone` was removed after its Cluster had been unpaused,
 * perhaps by its controllers. `taken` is somebody else's.
 */
export type State = 'missing' | 'created' | 'finished' | 'reused' | 'gone' | 'taken';

/** One object of a transfer, with the target's copy if there is one. */
export interface Entry {
  item: TransferItem;
  live: Json | undefined;
  state: State;
}

type Found = Omit<Entry, 'state'>;

export const inState = (entries: readonly Entry[], ...states: State[]): Entry[] =>
  entries.filter(({ state }) => states.includes(state));

export const objectsIn = (entries: readonly Entry[]): KubeObject[] => entries.map(({ item }) => item.object);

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
  const begun = new Set(clusters.filter(markOf).map(({ item }) => item.object.id));
  const gone = new Set<TransferItem>();
  const stateOf = (one: Found): State => {
    const { item, live } = one;
    if (markOf(one)) return 'created';
    if (!wereAllCreated && begun.has(clusterBoundBy(item.object))) return 'missing';
    if (live) return item.isShared ? 'reused' : wereAllCreated ? 'finished' : 'taken';
    if (!released.has(item.clusterId ?? '') && !item.owners.some((owner) => gone.has(owner))) return 'missing';
    gone.add(item);
    return 'gone';
  };
  return found.map((one) => ({ ...one, state: stateOf(one) }));
}
