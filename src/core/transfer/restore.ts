import type { Finding } from '../findings/finding';
import { CLUSTER, CLUSTER_CLASS, NAMESPACE } from '../kube/kinds';
import { uidOf } from '../kube/object';
import type { Json } from '../util/json';
import { markOn } from './bodies';
import { conflictsIn, placeFindings, restoredElsewhere } from './conflicts';
import type { TransferItem } from './items';
import type { Entry } from './states';
import { differsFromBackup, inState, withStates } from './states';
import type { TransferStep } from './steps';
import { targetSteps } from './steps';
import type { Target } from './target';
import { namespaceIn, namespacesOf } from './target';
import { targetWarnings } from './warnings';

export interface RestoreOptions {
  resume?: boolean;
  keepPaused?: boolean;
}

export interface RestorePlan {
  /** In plan order. */
  entries: Entry[];
  /** With an error among these, no step may run. */
  findings: Finding[];
  steps: TransferStep[];
  keepsPaused: boolean;
  /** An earlier run has created some of the objects. */
  isBegun: boolean;
  hasWorkLeft: boolean;
}

/** A ClusterClass that the target has already, equal and with equal templates, is used as a cluster-scoped object would be. */
function withEqualClassesShared(items: readonly TransferItem[], target: Target): TransferItem[] {
  const liveOf = ({ object }: TransferItem): Json | undefined => target.objects.get(object.id);
  const differing = items.filter((item) => liveOf(item) && differsFromBackup({ item, live: liveOf(item) }));
  const unequal = new Set(differing.flatMap((item) => [item, ...item.owners]));
  const revised = new Map<TransferItem, TransferItem>();
  for (const item of items) {
    const { object } = item;
    const owners = item.owners.map((owner) => revised.get(owner) ?? owner);
    const live = liveOf(item);
    const isEqualClass =
      object.groupKind === CLUSTER_CLASS &&
      live !== undefined &&
      uidOf(live) !== object.uid &&
      !markOn(live, object) &&
      !unequal.has(item);
    const isBelowShared = object.groupKind !== CLUSTER && owners.some(({ isShared }) => isShared);
    revised.set(item, { ...item, owners, isShared: item.isShared || isEqualClass || isBelowShared });
  }
  return [...revised.values()];
}

/** Decides everything about a restore, from what the target was found to hold. */
export function planRestore(
  items: readonly TransferItem[],
  target: Target,
  { resume = false, keepPaused = false }: RestoreOptions,
): RestorePlan {
  const objects = items.map(({ object }) => object);
  const placed = withEqualClassesShared(items, target).filter(
    ({ object }) => namespaceIn(target.resources, object) !== undefined,
  );
  const entries = withStates(
    placed.map((item) => ({ item, live: target.objects.get(item.object.id) })),
    resume,
  );
  const inBackup = new Set(objects.filter(({ groupKind }) => groupKind === NAMESPACE).map(({ name }) => name));
  const absent = namespacesOf(objects, target.resources).filter(
    (name) => !target.namespaces.has(name) && !inBackup.has(name),
  );
  return {
    entries,
    findings: [
      ...placeFindings(objects, target),
      ...conflictsIn(entries, resume),
      ...restoredElsewhere(objects, target),
      ...targetWarnings(entries),
    ],
    steps: [
      ...absent.map((name): TransferStep => ({ action: 'create-namespace', name })),
      ...targetSteps(entries, keepPaused),
    ],
    keepsPaused: keepPaused,
    isBegun: inState(entries, 'created', 'finished').length > 0,
    hasWorkLeft: inState(entries, 'missing', 'created').length > 0,
  };
}
