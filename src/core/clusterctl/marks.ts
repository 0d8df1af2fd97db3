// The annotations that a move writes while it runs. They are its only state, so any machine can resume it.

import * as v from 'valibot';
import type { Manifest } from '../kube/object';
import { cached } from '../util/collections';
import { parseJson } from '../util/jsonText';
import { CLUSTERCTL_LABEL } from './labels';

/** clusterctl sets this just before it deletes an object. Providers' webhooks then allow that. */
export const DELETE_FOR_MOVE = `${CLUSTERCTL_LABEL}/delete-for-move`;
/** With this value, the annotation is only there for a dry run of the delete. */
export const DRY_RUN_ONLY = 'dry-run';

/** Set on each unfinished copy, and on the source objects that are paused or are deleted last. */
export const MOVE_MARK = 'moveorder/move';
/** On a copy until it is finished: the original's managedFields, which a create cannot set. */
export const SAVED_MANAGERS = 'moveorder/managed-fields';
/** On a Secret's copy until it is finished: a short checksum for each key, since the original may be gone. */
export const CHECKSUMS = 'moveorder/checksums';
/** Everything in a backup is paused. This marks the objects that were paused before it began. */
export const WAS_PAUSED = 'moveorder/was-paused';
/** A restore's mark in version 1: the original's uid, and a word once every object exists. */
export const RESTORE_MARK_V1 = 'moveorder/restoring';

const FLAG = v.optional(v.literal(true));

const MARK = v.object({
  /** Absent in version 1, which also has no `run` or `original`, and does not mark copies that other copies own. */
  version: v.optional(v.literal(2)),
  /** Absent for a move between two clusters. */
  kind: v.optional(v.picklist(['backup', 'restore'])),
  /** The identities of the source and the target. Empty if there is no such cluster, or it cannot be read. */
  from: v.string(),
  to: v.string(),
  namespace: v.string(),
  /** As `--cluster` and `--to-namespace` gave them. */
  clusters: v.optional(v.array(v.string())),
  toNamespace: v.optional(v.string()),
  /** This move's place among the waves of `--batch-size`. */
  wave: v.optional(v.object({ number: v.number(), of: v.number() })),
  /** The names of the mutators' files and of the plugins, and a digest of what they do. */
  mutators: v.optional(v.array(v.string())),
  mutatorDigest: v.optional(v.string()),
  /** The run that claimed the object. A new claim changes the resourceVersion, so an earlier run's late writes fail. */
  run: v.optional(v.string()),
  /** This run finishes a move that clusterctl began, whose copies have no marks. */
  adopts: FLAG,
  /** The object was paused before the move, and stays paused. */
  wasPaused: FLAG,
  /** In the source: deleting has begun, so a rollback is no longer possible. */
  isDeleting: FLAG,
  /** In the source: the id of the copy. */
  landsAs: v.optional(v.string()),
  /** In the source, in version 1: the uids of the target's own objects that are used in place of copies. */
  reuses: v.optional(v.array(v.string())),
  /** On a copy: the original's uid, and its resourceVersion when it was sent. */
  original: v.optional(v.string()),
  originalVersion: v.optional(v.string()),
  /** On classes or Clusters, once all copies are verified: how many of each kind there have to be. */
  counts: v.optional(v.record(v.string(), v.number())),
  /** On the copies of classes or Clusters: only finishing and unpausing are left, so other copies may have no mark. */
  isComplete: FLAG,
});

export type MoveMark = v.InferOutput<typeof MARK>;

type Annotations = Manifest['annotations'];

function markIn(annotations: Annotations): MoveMark | null {
  const text = annotations[MOVE_MARK];
  if (text !== undefined) {
    const mark = parseJson(text);
    return v.is(MARK, mark) ? mark : null;
  }
  const [original, allCreated] = (annotations[RESTORE_MARK_V1] ?? '').split(' ');
  return { kind: 'restore', from: '', to: '', namespace: '', original, ...(allCreated && { isComplete: true }) };
}

const marks = new WeakMap<Annotations, MoveMark | null>();

export function moveMarkOn({ annotations }: Pick<Manifest, 'annotations'>): MoveMark | undefined {
  if (!(MOVE_MARK in annotations || RESTORE_MARK_V1 in annotations)) return undefined;
  return cached(marks, annotations, markIn) ?? undefined;
}

export const isDeletedForMove = ({ annotations }: Manifest): boolean =>
  (annotations[DELETE_FOR_MOVE] ?? DRY_RUN_ONLY) !== DRY_RUN_ONLY;

/** How a copy names its original. A backup that somebody has added to can hold objects without a uid. */
export const originalKey = ({ uid, id }: Manifest): string => uid || id;
