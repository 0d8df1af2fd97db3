// What is sent for one object: first its create, and once everything exists, one patch.
import { canPause, pausePatch } from '../clusterctl/pausing';
import type { KubeObject } from '../kube/object';
import { type Json, listAt, type Mapping, merged, textAt, valueAt } from '../util/json';
import { parseJson, writeJson } from '../util/jsonText';
import type { TransferItem } from './items';

/**
 * Marks an object from its create until its patch, with the uid that it had. This tells ours from a namesake after a
 * lost answer or a kill, on any machine and with no file to keep.
 */
const MARK = 'moveorder/restoring';
/** Follows the uid once every object exists. From then on an unmarked object is a finished one. */
const ALL_CREATED = ' all-created';

export type Uids = ReadonlyMap<TransferItem, string>;

const markFor = ({ uid, id }: KubeObject): string => uid || id;
const annotated = (annotations: Mapping): Mapping => ({ metadata: { annotations } });

export function markOn(live: Json | undefined, object: KubeObject): 'created' | 'all-created' | undefined {
  const mark = textAt(live, 'metadata', 'annotations', MARK);
  return mark === markFor(object) ? 'created' : mark === markFor(object) + ALL_CREATED ? 'all-created' : undefined;
}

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

export function createBody(
  { object, owners }: TransferItem,
  uids: Uids,
  marks: Mapping = { [MARK]: markFor(object) },
): Json {
  const written = listAt(object.body, 'metadata', 'ownerReferences');
  const ownerReferences = owners.map((owner, at) => {
    const { body, kind, name } = owner.object;
    return merged(written[at], { apiVersion: textAt(body, 'apiVersion'), kind, name, uid: uids.get(owner) ?? '' });
  });
  const metadata = {
    ...Object.fromEntries(SERVERS_OWN.map((key) => [key, null])),
    ownerReferences: owners.length > 0 ? ownerReferences : null,
    annotations: marks,
  };
  return merged(merged(object.body, { metadata }), pausePatch(object, true));
}

/** A manager's claim on an ownerReference is keyed by the owner's uid. */
export function managedFieldsOf({ object, owners }: TransferItem, uids: Uids): Json | undefined {
  const entries = listAt(object.body, 'metadata', 'managedFields');
  const keyFor = (uid: string): string => JSON.stringify(`k:${JSON.stringify({ uid })}`);
  const relinked = (text: string, owner: TransferItem): string =>
    text.replaceAll(keyFor(owner.object.uid), () => keyFor(uids.get(owner) ?? ''));
  return entries.length > 0 ? parseJson(owners.reduce(relinked, writeJson(entries))) : undefined;
}

/** The uid makes the server refuse the patch if another object has taken the name. */
function forUid(item: TransferItem, uids: Uids, patch: Mapping): Mapping {
  return { ...patch, metadata: { ...(patch.metadata as Mapping), uid: uids.get(item) ?? '' } };
}

export function allCreatedPatch(item: TransferItem, uids: Uids): Mapping {
  return forUid(item, uids, annotated({ [MARK]: markFor(item.object) + ALL_CREATED }));
}

/**
 * A create makes its sender the manager of every field, so the old managers are put back afterwards. What stays paused
 * stays marked, for a later run to unpause.
 */
export function finishingPatch(item: TransferItem, uids: Uids, keepsPaused: boolean): Mapping {
  const { object } = item;
  const managedFields = managedFieldsOf(item, uids);
  const isHeld = keepsPaused && canPause(object);
  const { metadata: unpaused, ...rest } = isHeld ? {} : pausePatch(object, false);
  const annotations = {
    ...(valueAt(unpaused, 'annotations') as Mapping | undefined),
    [MARK]: isHeld ? markFor(object) + ALL_CREATED : null,
  };
  return forUid(item, uids, { ...rest, metadata: { annotations, ...(managedFields && { managedFields }) } });
}
