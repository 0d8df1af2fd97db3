import { schemaFieldsFor } from '../graph/crdSchema';
import { describesCluster, type Inventory } from '../graph/inventory';
import { keysBeside, mentionsIn } from '../graph/mentions';
import type { Conflict } from '../input/collect';
import type { Steps } from '../kube/fieldPath';
import { spellPath, withoutIndexes } from '../kube/fieldPath';
import { SECRET } from '../kube/kinds';
import type { KubeObject, Manifest } from '../kube/object';
import type { Shape } from '../kube/pick';
import { OMITTED, picked, shapeOf } from '../kube/pick';
import { holdsValues, withoutSecretValues } from '../kube/redact';
import { differenceOf } from '../target/difference';
import { CONTROLLER, gatesAlone, PROVIDER_LABEL } from '../target/features';
import { ENDPOINT, isSameCluster } from '../target/interruption';
import type { Sides } from '../target/sides';
import { append } from '../util/collections';
import type { Mapping } from '../util/json';
import { isMapping } from '../util/json';
import { allowedOf } from './allowList';

/** The places that suspicion reads: each string that names a loaded object, what stands beside it, and its CRD's words on it. */
function placesOfMentions(inventory: Inventory): Map<KubeObject, Steps[]> {
  const places = new Map<KubeObject, Steps[]>();
  const described = new Set<string>();
  for (const object of inventory.objects) {
    const crd = inventory.crdOf(object.groupKind);
    if (describesCluster(object)) continue;
    for (const { steps } of mentionsIn(object, inventory, (name) =>
      inventory.named(name).some((one) => one !== object),
    )) {
      append(places, object, steps);
      for (const key of keysBeside(steps.at(-1))) append(places, object, [...steps.slice(0, -1), key]);
      const field = `${object.groupKind} ${object.version} ${withoutIndexes(spellPath(steps))}`;
      if (!crd || described.has(field)) continue;
      described.add(field);
      for (const place of Object.values(schemaFieldsFor(crd, object, steps))) append(places, crd, place);
    }
  }
  return places;
}

/** The objects with only their allowed fields, in input order. Reading them again gives the same plan and findings. */
export function cutDown(inventory: Inventory, conflicts: readonly Conflict[], isTarget = false): Manifest[] {
  const shapesByKind = new Map<string, Shape[]>();
  const rivals = new Map(conflicts.map(({ kept, others }) => [kept, others]));
  const mentions = placesOfMentions(inventory);
  return inventory.objects.flatMap((object) => {
    const ofKind = shapesByKind.get(object.groupKind) ?? allowedOf(object, inventory);
    shapesByKind.set(object.groupKind, ofKind);
    const places = mentions.get(object);
    const own = places ? [shapeOf(places, describesCluster(object) ? 'text' : 'value')] : [];
    const cut = (copy: Manifest, shapes: readonly Shape[], added: Mapping = {}): Manifest => {
      const body = picked(withoutSecretValues(copy), shapes);
      const data = copy.groupKind === SECRET && holdsValues(copy) ? { data: { values: OMITTED } } : undefined;
      const gates = copy.groupKind === CONTROLLER &&
        PROVIDER_LABEL in copy.labels &&
        isTarget && { spec: gatesAlone(copy) };
      return { ...copy, body: { ...(isMapping(body) && body), ...data, ...gates, ...added } };
    };
    // A second definition may differ only in what is cut. Of two, the later counts.
    return [
      ...(rivals.get(object) ?? []).map((other) => cut(other, ofKind, { difference: OMITTED })),
      cut(object, [...ofKind, ...own]),
    ];
  });
}

/** The target's objects, cut down. What a comparison would need is cut, so each copy carries the result instead. */
export function cutDownTarget(sides: Sides, conflicts: readonly Conflict[]): Manifest[] {
  return cutDown(sides.target, conflicts, true).map((manifest) => {
    const copy = sides.target.withId(manifest.id);
    const original = sides.originals().get(copy);
    if (!copy || !original) return manifest;
    const difference = differenceOf(sides.sent(original), copy);
    const endpoint = isSameCluster(original, copy) ? [] : [ENDPOINT.join('.')];
    return {
      ...manifest,
      knownDifference: { ...difference, changed: [...new Set([...difference.changed, ...endpoint])] },
    };
  });
}
