// Whether the loss of an owned object does no harm, because the controller that made it makes it again.

import type { Inventory } from '../graph/inventory';
import { fieldsAt, isSetAt, stepsOfRule } from '../kube/fieldPath';
import { groupKindOf, type KubeObject, splitApiVersion } from '../kube/object';
import type { Recreated } from '../providers/format';
import { fitsName } from '../providers/namePattern';
import { cached } from '../util/collections';
import { type Json, listAt, textAt, valueAt } from '../util/json';
import { withOwners } from './causes';
import type { CheckContext } from './context';

const PODS: Recreated = { kind: 'Pod', name: '{name}-*' };

/** What Kubernetes makes for the objects that providers make. */
const BY_KUBERNETES: Readonly<Record<string, Recreated>> = {
  'Deployment.apps': { kind: 'ReplicaSet.apps', name: '{name}-*' },
  'ReplicaSet.apps': PODS,
  'CronJob.batch': { kind: 'Job.batch', name: '{name}-*' },
  'Job.batch': PODS,
  Endpoints: { kind: 'EndpointSlice.discovery.k8s.io', name: '{name}-*' },
};

const controllersOf = ({ body }: KubeObject): Json[] =>
  listAt(body, 'metadata', 'ownerReferences').filter((one) => valueAt(one, 'controller') === true);

const showsControllers = new WeakMap<Inventory, boolean>();

/** Older dumps and hand-written manifests do not say which owner is the controller, so there any may be. */
function isControlledBy(object: KubeObject, owner: KubeObject, inventory: Inventory): boolean {
  const isShown = cached(showsControllers, inventory, ({ objects }) => objects.some((one) => controllersOf(one)[0]));
  return (
    !isShown ||
    controllersOf(object).some((one) => textAt(one, 'kind') === owner.kind && textAt(one, 'name') === owner.name)
  );
}

/** `usual` is the kind of a template that states none. */
function describes(manifest: Json, { groupKind, name }: KubeObject, usual: string | undefined): boolean {
  const kind = textAt(manifest, 'kind');
  const stated = kind ? groupKindOf(splitApiVersion(textAt(manifest, 'apiVersion')).group, kind) : usual;
  return textAt(manifest, 'metadata', 'name') === name && stated === groupKind;
}

function makes(owner: KubeObject, object: KubeObject, inventory: Inventory): boolean {
  const fits = ({ kind, name, listedIn, controlled, unless }: Recreated): boolean =>
    (!kind || kind === object.groupKind) &&
    (!name || fitsName(name, object.name, owner.name)) &&
    (!listedIn || fieldsAt(owner.body, stepsOfRule(listedIn)).some(({ value }) => describes(value, object, kind))) &&
    (!controlled || isControlledBy(object, owner, inventory)) &&
    !(unless && isSetAt(object.body, unless));
  const own = BY_KUBERNETES[owner.groupKind];
  return inventory.catalogue.of(owner.groupKind).recreates.some(fits) || (own !== undefined && fits(own));
}

/** Every link up to a planned owner has to be recreated: a user's object below a controller's is not. */
export function isRecreated(object: KubeObject, context: CheckContext): boolean {
  const chain = new Set([object]);
  const near = withOwners(object, context);
  for (const made of chain) {
    for (const owner of context.ownersOf(made).filter((one) => makes(one, made, context.graph.inventory))) {
      if (context.planned.has(owner)) return true;
      if (near.includes(owner)) chain.add(owner);
    }
  }
  return false;
}
