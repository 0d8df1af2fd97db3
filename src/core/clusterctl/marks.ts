// What a move writes on objects while it runs. Its progress is kept nowhere else, so any machine can go on.

import * as v from 'valibot';
import type { Manifest } from '../kube/object';
import { parseJson } from '../util/jsonText';
import { CLUSTERCTL_LABEL } from './labels';

/** clusterctl sets this just before it deletes an object. Providers' webhooks then allow that. */
export const DELETE_FOR_MOVE = `${CLUSTERCTL_LABEL}/delete-for-move`;

/** On what a move has paused or is about to delete, and on each copy that no other copy owns. */
export const MOVE_MARK = 'moveorder/move';

const MARK = v.object({
  /** The two clusters, by the uids of their kube-system namespaces. Empty where that cannot be read. */
  from: v.string(),
  to: v.string(),
  namespace: v.string(),
  /** As `--cluster` and `--to-namespace` gave them. */
  clusters: v.optional(v.array(v.string())),
  toNamespace: v.optional(v.string()),
  /** It finishes a move that clusterctl began, whose copies have no marks. */
  adopts: v.optional(v.literal(true)),
  /** In the source: the way back is closed. */
  isDeleting: v.optional(v.literal(true)),
  /** In the source: the id of the copy, by which a resume with other mutators is noticed. */
  landsAs: v.optional(v.string()),
  /** In the source: the uids of the target's own objects that are used in place of copies. */
  reuses: v.optional(v.array(v.string())),
  /** It was paused before the move, and stays so. */
  wasPaused: v.optional(v.literal(true)),
});

export type MoveMark = v.InferOutput<typeof MARK>;

export function moveMarkOn({ annotations }: Manifest): MoveMark | undefined {
  const mark = annotations[MOVE_MARK] === undefined ? undefined : parseJson(annotations[MOVE_MARK]);
  return v.is(MARK, mark) ? mark : undefined;
}

export const isDeletedForMove = ({ annotations }: Manifest): boolean => DELETE_FOR_MOVE in annotations;
