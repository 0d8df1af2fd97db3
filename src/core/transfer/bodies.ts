// The bodies that are sent for one copy: its create, and the patch that finishes it.

import { MOVE_MARK, type MoveMark, moveMarkOn, SAVED_MANAGERS } from '../clusterctl/marks';
import { pausePatch } from '../clusterctl/pausing';
import { isConvertible } from '../kube/conversion';
import type { KubeObject } from '../kube/object';
import { type Json, listAt, type Mapping, merged, textAt } from '../util/json';
import { parseJson, writeJson } from '../util/jsonText';
import { checksumming } from './checksums';
import { annotating, joinPatches, marksOff, ownersIn } from './content';
import type { MoveItem } from './items';
import { lastingOwnersOf } from './items';

/** Looks up the uid of an item's copy. */
export type UidOf = (item: MoveItem) => string;

/** The server sets these. With a generateName, some versions report an existing object as a timeout. */
const SERVERS_OWN = [
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
  'selfLink',
  'managedFields',
  'generateName',
];

/** An object's annotations may take 256 KiB in all, and the mark can grow. */
const ROOM_FOR_ANNOTATIONS = 240 * 1024;

export function ownerReferencesFor(item: MoveItem, uidOf: UidOf): Json[] {
  const { sent } = item;
  return lastingOwnersOf(item).map((owner) => {
    const { body, kind, name, uid } = owner.sent;
    const written = ownersIn(sent).find((one) => textAt(one, 'uid') === uid);
    return merged(written, { apiVersion: textAt(body, 'apiVersion'), kind, name, uid: uidOf(owner) });
  });
}

/** managedFields name each ownerReference by its uid, so those uids are replaced too. */
function managedFieldsOf({ sent, owners }: MoveItem, uidOf: UidOf): string | undefined {
  const entries = listAt(sent.body, 'metadata', 'managedFields');
  const keyFor = (uid: string): string => JSON.stringify(`k:${JSON.stringify({ uid })}`);
  const relinked = (text: string, owner: MoveItem): string =>
    text.replaceAll(keyFor(owner.sent.uid), () => keyFor(uidOf(owner)));
  return entries.length > 0 ? owners.reduce(relinked, writeJson(entries)) : undefined;
}

const managing = (text: string | undefined): Mapping => {
  const managedFields = text && parseJson(text);
  return managedFields ? { metadata: { managedFields } } : {};
};

export const marking = (mark: MoveMark): Mapping => annotating({ [MOVE_MARK]: JSON.stringify(mark) });

/**
 * A create makes its sender the manager of every field, so the old managedFields are saved in an annotation until the
 * copy is finished. If they do not fit, `atOnce` is a patch that restores them right after the create.
 */
export function fieldManagersOf(item: MoveItem, uidOf: UidOf): { saving: Mapping; atOnce?: Mapping } {
  const text = managedFieldsOf(item, uidOf);
  if (!text) return { saving: {} };
  // A conversion webhook stores the whole object in an annotation, which needs room too.
  const converted = isConvertible(item.sent) ? writeJson(merged(item.sent.body, { metadata: null })) : '';
  const size = new TextEncoder().encode(text + JSON.stringify(item.sent.annotations) + converted).length;
  return size < ROOM_FOR_ANNOTATIONS
    ? { saving: annotating({ [SAVED_MANAGERS]: text }) }
    : { saving: {}, atOnce: managing(text) };
}

export function createBody(item: MoveItem, uidOf: UidOf, mark: MoveMark): Json {
  const { sent, owners } = item;
  const metadata = {
    ...Object.fromEntries(SERVERS_OWN.map((key) => [key, null])),
    ownerReferences: owners.length > 0 ? ownerReferencesFor(item, uidOf) : null,
  };
  const { saving } = fieldManagersOf(item, uidOf);
  return merged(
    sent.body,
    joinPatches({ metadata }, marking(mark), saving, checksumming(sent), pausePatch(sent, true)),
  );
}

/** Restores the managedFields and removes the marks. `staysMarked` keeps the move mark for a later `--resume`. */
export function finishingPatch(copy: KubeObject, staysMarked = false): Mapping {
  const mark = staysMarked ? moveMarkOn(copy) : undefined;
  return joinPatches(
    annotating(marksOff(copy)),
    managing(copy.annotations[SAVED_MANAGERS]),
    mark ? marking({ ...mark, isComplete: true }) : {},
  );
}
