// `finalize` and `deleteObjects` in kustomize-controller 186fb3b, and `DeleteAll` in ssa/manager_delete.go.

import { FLUX_KUSTOMIZATION, markOn, PRUNE } from '../../gitops/flux';
import { kustomizationsOver } from '../../gitops/folders';
import { managersIn } from '../../gitops/managers';
import type { Inventory } from '../../graph/inventory';
import type { KubeObject } from '../../kube/object';
import { textAt, valueAt } from '../../util/json';
import { type Prose, say } from '../../util/prose';
import { spared } from '../applied';
import type { Exclusion } from '../assignment';
import { skippedBy } from '../skipped';
import { inOneLane } from './base';

const { cascades, claimOn, groupKind, isSuspended } = FLUX_KUSTOMIZATION;
const prunes = ({ body }: KubeObject): boolean => valueAt(body, 'spec', 'prune') === true;
const policyOf = ({ body }: KubeObject): string => textAt(body, 'spec', 'deletionPolicy');

/** The loaded Kustomization that applies the object, by its labels or else its folder. One that prunes is preferred. */
export function kustomizationOf(object: KubeObject, inventory: Inventory): KubeObject | undefined {
  const marked = managersIn(inventory)
    .applying(object)
    .find((one) => one.groupKind === groupKind);
  const over = kustomizationsOver(object, inventory);
  return marked ?? over.find(cascades) ?? over[0];
}

function whyOrphaned(kustomization: KubeObject): Prose {
  if (isSuspended(kustomization)) return say`Its ${kustomization} is suspended, so Flux deletes none of its objects.`;
  if (policyOf(kustomization) !== 'Orphan')
    return say`Its ${kustomization} lacks ${{ code: 'prune: true' }}, so Flux deletes none of its objects.`;
  const pruning = prunes(kustomization) ? ' Flux would still prune it if it were taken out of the source.' : '';
  return say`Its ${kustomization} has ${{ code: 'deletionPolicy: Orphan' }}, so it stays when that is deleted.${pruning}`;
}

function keptByMark(object: KubeObject): Exclusion | undefined {
  const mark = markOn(object, PRUNE, 'disabled');
  if (!mark) return undefined;
  return spared(object, 'kept', () => say`It is marked ${{ code: mark }}, so Flux does not delete it.`);
}

function keptByOwner(object: KubeObject, inventory: Inventory): Exclusion | undefined {
  const kustomization = kustomizationOf(object, inventory);
  if (!kustomization || cascades(kustomization)) return undefined;
  return spared(object, 'orphaned', () => whyOrphaned(kustomization));
}

function unlabelled(object: KubeObject): Exclusion | undefined {
  if (!object.uid || claimOn(object)) return undefined;
  return spared(object, 'not applied', () => say`It has no Kustomization's labels, so Flux does not delete it.`);
}

function whyDeleted(kustomization: KubeObject | undefined): Prose[] {
  const inReverse = say`Flux deletes in one list, its sort order turned round. The stages of an apply play no part.`;
  if (!kustomization) return [inReverse];
  const when = prunes(kustomization)
    ? say`It goes when its ${kustomization} is deleted, or when it is taken out of the source.`
    : say`It goes only when its ${kustomization} is deleted, since that has a ${{ code: 'deletionPolicy' }} but does not prune.`;
  const waits = policyOf(kustomization) === 'WaitForTermination';
  return [inReverse, when, ...(waits ? [say`Flux then waits once, after its last request, for all to be gone.`] : [])];
}

export const fluxDeletion = inOneLane(
  'flux',
  'Flux deletes one object after another, and waits for none in between.',
  (inventory) => {
    // A dump without any Flux labels is treated as manifests that Flux has not applied yet.
    const showsLabels = inventory.objects.some((object) => object.uid && claimOn(object));
    return {
      keeps: (object) =>
        skippedBy('flux', object, inventory) ??
        keptByMark(object) ??
        (showsLabels ? unlabelled(object) : undefined) ??
        keptByOwner(object, inventory),
      explain: (object) => whyDeleted(kustomizationOf(object, inventory)),
    };
  },
);
