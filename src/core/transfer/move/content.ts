import type { MoveMark } from '../../clusterctl/marks';
import { DELETE_FOR_MOVE, MOVE_MARK } from '../../clusterctl/marks';
import { pausePatch } from '../../clusterctl/pausing';
import type { KubeObject } from '../../kube/object';
import { differs } from '../../target/difference';
import type { Json, Mapping } from '../../util/json';
import { isMapping, listAt, merged, textAt, valueAt } from '../../util/json';

/** What a move itself writes on the source's objects. */
const OWN_ANNOTATIONS = [MOVE_MARK, DELETE_FOR_MOVE];

/** All of a source's object that its copy should have. While this stays the same, the copy is current. */
export function contentOf(object: KubeObject, body: Json = object.body): Json {
  const { status: _, metadata, ...rest } = merged(body, pausePatch(object, false)) as Mapping;
  const annotations = merged(
    valueAt(metadata, 'annotations') ?? {},
    Object.fromEntries(OWN_ANNOTATIONS.map((key) => [key, null])),
  );
  const owners = listAt(metadata, 'ownerReferences').map((owner) => textAt(owner, 'uid'));
  return { ...rest, metadata: { labels: valueAt(metadata, 'labels') ?? {}, annotations, owners } };
}

/** For a copy that an earlier run made, of which nothing is remembered. */
export function isOutdated(sent: KubeObject, copy: KubeObject): boolean {
  const wanted = valueAt(contentOf(sent), 'metadata');
  const isHeld = (key: 'labels' | 'annotations'): boolean =>
    Object.entries(valueAt(wanted, key) as Mapping).every(([name, value]) => copy[key][name] === value);
  const hasOwners = sent.ownerReferences.every(({ kind, name }) =>
    copy.ownerReferences.some((one) => one.kind === kind && one.name === name),
  );
  return differs(sent, copy) || !isHeld('labels') || !isHeld('annotations') || !hasOwners;
}

/** They become managers of the original by marking it, after it was copied. */
const MOVERS = ['moveorder', 'clusterctl'];

/** A create makes its sender the manager of every field, until the old managers are put back. */
export function lacksManagers(sent: KubeObject, copy: KubeObject): boolean {
  const managersOf = ({ body }: KubeObject): string[] =>
    listAt(body, 'metadata', 'managedFields')
      .filter((one) => !textAt(one, 'subresource'))
      .map((one) => textAt(one, 'manager'));
  const present = managersOf(copy);
  return managersOf(sent).some((manager) => !present.includes(manager) && !MOVERS.includes(manager));
}

/** The uid makes the server refuse the patch if another object has taken the name. */
export function patchFor({ uid }: Pick<KubeObject, 'uid'>, ...patches: Mapping[]): Mapping {
  const joined = (one: Json | undefined, other: Json): Json =>
    isMapping(one) && isMapping(other)
      ? { ...one, ...Object.fromEntries(Object.entries(other).map(([key, value]) => [key, joined(one[key], value)])) }
      : other;
  return [...patches, { metadata: { uid } }].reduce<Json>(joined, {}) as Mapping;
}

export const markPatch = (mark: MoveMark | null): Mapping => ({
  metadata: { annotations: { [MOVE_MARK]: mark && JSON.stringify(mark) } },
});
