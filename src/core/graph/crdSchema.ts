import type { Steps } from '../kube/fieldPath';
import { valueAtSteps } from '../kube/fieldPath';
import type { KubeObject } from '../kube/object';
import { listAt, textAt } from '../util/json';
import type { Inventory } from './inventory';

/** The path in the CRD to this field's schema, for the object's API version. */
function schemaSteps(crd: KubeObject, { version }: KubeObject, steps: Steps): Steps {
  const at = listAt(crd.body, 'spec', 'versions').findIndex((one) => textAt(one, 'name') === version);
  const inner = steps.flatMap((step) => (typeof step === 'number' ? ['items'] : ['properties', step]));
  return ['spec', 'versions', at, 'schema', 'openAPIV3Schema', ...inner];
}

/** The places in a CRD that `describedField` reads. A `name` is described by the mapping that holds it. */
export function schemaFieldsFor(
  crd: KubeObject,
  object: KubeObject,
  steps: Steps,
): Record<'version' | 'choice' | 'own' | 'parent', Steps> {
  const own = schemaSteps(crd, object, steps);
  const isPart = steps.at(-1) === 'name' || typeof steps.at(-1) === 'number';
  return {
    version: [...own.slice(0, 3), 'name'],
    choice: [...own, 'enum', 0],
    own: [...own, 'description'],
    parent: [...(isPart ? schemaSteps(crd, object, steps.slice(0, -1)) : own), 'description'],
  };
}

/** What a loaded CRD says about a field: whether it is one of fixed choices, and its description, which may be empty. */
export function describedField(
  object: KubeObject,
  steps: Steps,
  inventory: Inventory,
): { isChoice: boolean; description: string } {
  const crd = inventory.crdOf(object.groupKind);
  if (!crd) return { isChoice: false, description: '' };
  const { choice, own, parent } = schemaFieldsFor(crd, object, steps);
  const description = [own, parent]
    .map((one) => valueAtSteps(crd.body, one) ?? '')
    .join(' ')
    .trim();
  return { isChoice: valueAtSteps(crd.body, choice) !== undefined, description };
}
