import { PROVIDER_LABEL } from '../clusterctl/labels';
import type { Inventory } from '../graph/inventory';
import type { Duplicate } from '../input/collect';
import { SECRET } from '../kube/kinds';
import type { Manifest } from '../kube/object';
import { OMITTED } from '../kube/object';
import type { Shape } from '../kube/pick';
import { picked } from '../kube/pick';
import { holdsValues, withoutSecretValues } from '../kube/redact';
import { differenceOf } from '../target/difference';
import { CONTROLLER, gatesAlone } from '../target/features';
import { ENDPOINT, isSameCluster } from '../target/interruption';
import type { Sides } from '../target/sides';
import { AllowList } from '../transfer/allowList';
import type { Mapping } from '../util/json';
import { isMapping } from '../util/json';

/** The objects with only their allowed fields, in input order. Reading them again gives the same plan and findings. */
export function cutDown(inventory: Inventory, duplicates: readonly Duplicate[], isTarget = false): Manifest[] {
  const allowed = new AllowList(inventory);
  const rivals = new Map(duplicates.map(({ kept, others }) => [kept, others]));
  return inventory.objects.flatMap((object) => {
    const cut = (copy: Manifest, shapes: readonly Shape[], added: Mapping = {}): Manifest => {
      const body = picked(withoutSecretValues(copy), shapes);
      const data = copy.groupKind === SECRET && holdsValues(copy) ? { data: { values: OMITTED } } : undefined;
      const gates = copy.groupKind === CONTROLLER &&
        PROVIDER_LABEL in copy.labels &&
        isTarget && { spec: gatesAlone(copy) };
      return { ...copy, body: { ...(isMapping(body) && body), ...data, ...gates, ...added } };
    };
    // A duplicate may differ only in a field that is cut, so it gets a marker. The definition that counts comes last.
    return [
      ...(rivals.get(object) ?? []).map((other) => cut(other, allowed.ofKind(object), { difference: OMITTED })),
      cut(object, allowed.of(object)),
    ];
  });
}

/** The target's objects, cut down. They can then no longer be compared, so each copy carries its difference. */
export function cutDownTarget(sides: Sides, duplicates: readonly Duplicate[]): Manifest[] {
  return cutDown(sides.target, duplicates, true).map((manifest) => {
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
