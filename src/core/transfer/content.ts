// Separates an object's own content from the marks that a move adds.

import {
  CHECKSUMS,
  DELETE_FOR_MOVE,
  MOVE_MARK,
  RESTORE_MARK_V1,
  SAVED_MANAGERS,
  WAS_PAUSED,
} from '../clusterctl/marks';
import { canPause, PAUSED_ANNOTATION, pausePatch } from '../clusterctl/pausing';
import { spellPath } from '../kube/fieldPath';
import { withBody } from '../kube/identify';
import type { KubeObject, Manifest } from '../kube/object';
import { versionOf } from '../kube/object';
import { differenceOf, fieldsIn } from '../target/difference';
import { unexplainedWhilePaused } from '../target/rewritten';
import type { Json, Mapping } from '../util/json';
import { isMapping, listAt, merged, sameData } from '../util/json';

/** The value of the pause annotation on an object that is about to be deleted. */
export const PAUSED_TO_DELETE = 'moveorder';

export const annotating = (annotations: Mapping): Mapping => ({ metadata: { annotations } });

/** One merge patch that does what all of these do. Unlike `merged`, it keeps the nulls. */
export function joinPatches(...patches: Mapping[]): Mapping {
  const joined = (one: Json | undefined, other: Json): Json =>
    isMapping(one) && isMapping(other)
      ? { ...one, ...Object.fromEntries(Object.entries(other).map(([key, value]) => [key, joined(one[key], value)])) }
      : other;
  return patches.reduce<Json>(joined, {}) as Mapping;
}

/** Applies a merge patch. A patch that would make the object invalid is ignored. */
export function withPatch(object: KubeObject, patch: Mapping): KubeObject {
  const result = withBody(object, merged(object.body, patch));
  return typeof result === 'string' ? object : result;
}

/** The annotation entries of a merge patch that removes a move's marks. */
export function marksOff({ annotations }: Manifest): Mapping {
  const own = [MOVE_MARK, SAVED_MANAGERS, CHECKSUMS, RESTORE_MARK_V1, WAS_PAUSED, DELETE_FOR_MOVE].filter(
    (key) => key in annotations,
  );
  if (annotations[PAUSED_ANNOTATION] === PAUSED_TO_DELETE) own.push(PAUSED_ANNOTATION);
  return Object.fromEntries(own.map((key) => [key, null]));
}

/** The object without a move's marks, and unpaused. */
export function withoutMarks(object: KubeObject): KubeObject {
  const off = marksOff(object);
  const isTouched = Object.keys(off).length > 0 || canPause(object);
  return isTouched ? withPatch(object, joinPatches(annotating(off), pausePatch(object, false))) : object;
}

/** Whether two versions of one object differ in nothing but their status and bookkeeping. */
export function sameContent(one: KubeObject, other: KubeObject): boolean {
  const contentOf = (object: KubeObject): Json => {
    const { body, labels, annotations } = withoutMarks(object);
    return { ...body, status: null, metadata: { labels, annotations } };
  };
  return versionOf(one.body) === versionOf(other.body) || sameData(contentOf(one), contentOf(other));
}

/**
 * The original's fields that the copy lacks or has changed. Admission often rewrites annotations, so those need only
 * exist.
 */
export function lossesIn(original: KubeObject, marked: KubeObject): string[] {
  const copy = withoutMarks(marked);
  const labels = Object.keys(original.labels).filter((key) => copy.labels[key] !== original.labels[key]);
  const annotations = Object.keys(original.annotations).filter((key) => !(key in copy.annotations));
  return unexplainedWhilePaused(original, [
    ...fieldsIn(differenceOf(original, copy, true)),
    ...labels.map((key) => spellPath(['metadata', 'labels', key])),
    ...annotations.map((key) => spellPath(['metadata', 'annotations', key])),
  ]);
}

export const ownersIn = ({ body }: Manifest): Json[] => listAt(body, 'metadata', 'ownerReferences');
