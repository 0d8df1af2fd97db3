// The writes of a live move, as data. The steps of one batch may run together, and a batch ends before the next begins.

import type { MoveMark } from '../../clusterctl/marks';
import { DELETE_FOR_MOVE, MOVE_MARK, moveMarkOn } from '../../clusterctl/marks';
import { canPause, isPaused, PAUSED_KINDS, pausePatch } from '../../clusterctl/pausing';
import type { Inventory } from '../../graph/inventory';
import { CLUSTER_CLASS, NAMESPACE } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import { hasLabel, idOf } from '../../kube/object';
import { differs } from '../../target/difference';
import type { Interruption } from '../../target/interruption';
import { components } from '../../util/components';
import type { Json, Mapping } from '../../util/json';
import { listAt, merged, textAt, valueAt } from '../../util/json';
import { createBody } from '../bodies';
import type { Cargo } from './cargo';
import { runsOf } from './cargo';
import { markPatch, patchFor } from './content';

export type Side = 'source' | 'target';

/**
 * In the source, `commit` closes the way back, `wake` unpauses, and `release` takes off owners that will be deleted. In the
 * target, `link` gives a reused object its owners, and `unmark` takes the move's mark off.
 */
export type PatchAction = 'pause' | 'commit' | 'wake' | 'release' | 'link' | 'unmark' | 'unpause';

export type MoveStep =
  | { action: 'create-namespace'; side: 'target'; id: string; name: string }
  | { action: 'create' | 'update' | 'finish'; side: 'target'; id: string; cargo: Cargo; marks: Mapping }
  | { action: PatchAction; side: Side; id: string; object: KubeObject; patch: Mapping }
  | { action: 'delete'; side: 'source'; id: string; cargo: Cargo }
  | { action: 'remove'; side: 'target'; id: string; object: KubeObject };

export type Batches = MoveStep[][];

const patching = (action: PatchAction, side: Side, object: KubeObject, ...patches: Mapping[]): MoveStep => ({
  action,
  side,
  id: object.id,
  object,
  patch: patchFor(object, ...patches),
});

/** One batch for each kind, in the order in which they are unpaused. */
const byPausedKind = (objects: readonly KubeObject[]): KubeObject[][] =>
  PAUSED_KINDS.map((kind) => objects.filter(({ groupKind }) => groupKind === kind));

/** What is kept goes on being used in the source, so it is not paused. */
export function pauseSteps(cargo: readonly Cargo[], markFor: (one: Cargo) => MoveMark): Batches {
  const open = cargo.filter(
    ({ source, isKept }) => canPause(source) && !isKept && !(isPaused(source, source.body) && moveMarkOn(source)),
  );
  return PAUSED_KINDS.toReversed().map((kind) =>
    open
      .filter(({ source }) => source.groupKind === kind)
      .map((one) => patching('pause', 'source', one.source, pausePatch(one.source, true), markPatch(markFor(one)))),
  );
}

/** Dependents first, and Clusters after their Secrets, so that no controller finds a part without its pause. */
export function removalSteps(copies: readonly KubeObject[]): Batches {
  const byUid = new Map(copies.map((copy) => [copy.uid, copy]));
  const ownersOf = (copy: KubeObject): KubeObject[] => copy.ownerReferences.flatMap(({ uid }) => byUid.get(uid) ?? []);
  const depths = new Map<KubeObject, number>();
  for (const copy of components(copies, ownersOf).flat())
    depths.set(copy, Math.max(-1, ...ownersOf(copy).map((one) => depths.get(one) ?? 0)) + 1);
  const rankOf = (copy: KubeObject): number =>
    (depths.get(copy) ?? 0) * 3 + (canPause(copy) ? PAUSED_KINDS.indexOf(copy.groupKind) : 2);
  const ordered = copies.toSorted((a, b) => rankOf(b) - rankOf(a));
  return runsOf(ordered, rankOf).map((run) =>
    run.map((object) => ({ action: 'remove', side: 'target', id: object.id, object })),
  );
}

const WRITES = { missing: 'create', outdated: 'update', unfinished: 'finish' } as const;

/** A copy that another copy owns is known by that, and needs no mark to be taken off again. */
export function createSteps(cargo: readonly Cargo[], target: Inventory, mark: MoveMark): Batches {
  const reused = new Set(cargo.filter(({ state }) => state === 'reused').map(({ item }) => item));
  const stepFor = (one: Cargo): MoveStep[] => {
    const { state, item, source } = one;
    if (state !== 'missing' && state !== 'outdated' && state !== 'unfinished') return [];
    const isMarked = canPause(source) || item.owners.every((owner) => reused.has(owner));
    const own = { ...mark, wasPaused: moveMarkOn(source)?.wasPaused };
    return [
      {
        action: WRITES[state],
        side: 'target',
        id: item.object.id,
        cargo: one,
        marks: { [MOVE_MARK]: isMarked ? JSON.stringify(own) : null, [DELETE_FOR_MOVE]: null },
      },
    ];
  };
  const needed = new Set(cargo.filter(({ state }) => state === 'missing').map(({ item }) => item.object.namespace));
  const absent = [...needed].filter((name) => name && !target.clusterScopedNamed(NAMESPACE, name)?.uid).sort();
  return [
    absent.map((name) => ({ action: 'create-namespace', side: 'target', id: idOf(NAMESPACE, '', name), name })),
    ...runsOf(cargo, ({ batch }) => batch).map((run) => run.flatMap(stepFor)),
  ];
}

/** A merge patch replaces the whole list, so the version guards against losing an entry that was added meanwhile. */
function ownersPatch({ body }: KubeObject, ownerReferences: Json[]): Mapping {
  return { metadata: { ownerReferences, resourceVersion: textAt(body, 'metadata', 'resourceVersion') } };
}

function releaseSteps(side: Side, objects: readonly KubeObject[], going: readonly KubeObject[]): MoveStep[] {
  const uids = new Set(going.map(({ uid }) => uid));
  return objects
    .filter(({ ownerReferences }) => ownerReferences.some(({ uid }) => uids.has(uid)))
    .map((object) => {
      const staying = listAt(object.body, 'metadata', 'ownerReferences').filter(
        (owner) => !uids.has(textAt(owner, 'uid')),
      );
      return patching('release', side, object, ownersPatch(object, staying));
    });
}

/** Only once there is no way back: removing a copy would take along what it owns. */
function linkSteps(cargo: readonly Cargo[]): MoveStep[] {
  const uids = new Map(cargo.map(({ item, copy }) => [item, copy?.uid ?? '']));
  return cargo.flatMap(({ state, item, copy, isKept }) => {
    if (state !== 'reused' || !copy || item.isShared || differs(item.object, copy)) return [];
    const present = listAt(copy.body, 'metadata', 'ownerReferences');
    const hasController = present.some((owner) => valueAt(owner, 'controller') === true);
    const added = listAt(createBody(item, uids), 'metadata', 'ownerReferences')
      .filter((owner) => !copy.ownerReferences.some(({ uid }) => uid === textAt(owner, 'uid')))
      .map((owner) => (hasController ? merged(owner, { controller: null }) : owner));
    const labels = Object.entries(isKept ? {} : item.object.labels).filter(([key]) => !hasLabel(copy, key));
    if (added.length + labels.length === 0) return [];
    return patching('link', 'target', copy, ownersPatch(copy, [...present, ...added]), {
      metadata: { labels: Object.fromEntries(labels) },
    });
  });
}

/** What goes last carries the mark, so that a resume finds it when all that led to it is gone. */
export function deleteSteps(cargo: readonly Cargo[], markFor: (one: Cargo) => MoveMark, adopts: boolean): Batches {
  const going = cargo.filter(({ isKept }) => !isKept);
  const kept = cargo.filter(({ isKept }) => isKept).map(({ source }) => source);
  if (going.length === 0) return [];
  const items = new Set(going.map(({ item }) => item));
  const roots = going.filter(
    ({ source, item }) =>
      (canPause(source) || !item.owners.some((owner) => items.has(owner))) && !moveMarkOn(source)?.isDeleting,
  );
  const commit = (one: Cargo): MoveStep =>
    patching(
      'commit',
      'source',
      one.source,
      pausePatch(one.source, true),
      markPatch({ ...markFor(one), isDeleting: true }),
    );
  const leftPaused = kept.filter(
    (one) => one.groupKind === CLUSTER_CLASS && isPaused(one, one.body) && (adopts || moveMarkOn(one)),
  );
  return [
    roots.map(commit),
    [
      ...leftPaused.map((one) => patching('wake', 'source', one, pausePatch(one, false), markPatch(null))),
      ...linkSteps(cargo),
    ],
    releaseSteps(
      'source',
      kept,
      going.map(({ source }) => source),
    ),
    ...runsOf(going.toReversed(), ({ batch }) => batch).map((run) =>
      run.map((one): MoveStep => ({ action: 'delete', side: 'source', id: one.source.id, cargo: one })),
    ),
  ];
}

function waking(action: PatchAction, side: Side, objects: readonly KubeObject[]): Batches {
  const wake = (one: KubeObject): MoveStep =>
    patching(action, side, one, moveMarkOn(one)?.wasPaused ? {} : pausePatch(one, false), markPatch(null));
  return byPausedKind(objects.filter((one) => isPaused(one, one.body) || moveMarkOn(one))).map((some) =>
    some.map(wake),
  );
}

export function unpauseSteps(copies: readonly KubeObject[]): Batches {
  const marked = copies.filter((one) => !canPause(one) && moveMarkOn(one));
  return [
    marked.map((one) => patching('unmark', 'target', one, markPatch(null))),
    ...waking('unpause', 'target', copies),
  ];
}

/** The source is unpaused only after the last copy has gone. */
export function rollbackSteps(cargo: readonly Cargo[], { copies, mark }: Interruption): Batches {
  const planned = new Set(cargo.map(({ copy }) => copy));
  // What a controller has made below a copy is left to the garbage collector, which knows of its other owners.
  const ours = [...copies].filter((one) => planned.has(one) || moveMarkOn(one));
  const reused = cargo.flatMap(({ state, copy }) => (state === 'reused' && copy ? copy : []));
  const paused = cargo.map(({ source }) => source).filter((one) => !mark || mark.adopts || moveMarkOn(one));
  return [releaseSteps('target', reused, ours), ...removalSteps(ours), ...waking('wake', 'source', paused)];
}
