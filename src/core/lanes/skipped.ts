// What a tool is given, and leaves out on purpose.

import { APPLY_POLICY, markOn, RECONCILE } from '../gitops/flux';
import type { Inventory } from '../graph/inventory';
import type { KubeObject } from '../kube/object';
import { type Prose, say } from '../util/prose';
import { LOCAL_CONFIG } from './annotations';
import { absent, spared } from './applied';
import type { Exclusion } from './assignment';
import type { ToolName } from './tools';
import { unrestored } from './unrestored';

/** `DropLocalNodes` in api/resource/factory.go, kustomize v5.8.1. Any value but `false` counts. */
export function localConfig(object: KubeObject): Exclusion | undefined {
  if ((object.annotations[LOCAL_CONFIG] ?? 'false') === 'false') return undefined;
  return absent(
    object,
    'local config',
    () => say`It is annotated ${{ code: LOCAL_CONFIG }}, so Kustomize leaves it out of the build.`,
  );
}

/** `shouldSkipApply` in ssa/manager_apply.go. A mark in the manifest is enough, so the object is not even created. */
function ignoredByFlux(object: KubeObject): Exclusion | undefined {
  const mark = markOn(object, RECONCILE, 'disabled') ?? markOn(object, APPLY_POLICY, 'Ignore');
  if (!mark) return undefined;
  return spared(
    object,
    'ignored',
    () => say`It is marked ${{ code: mark }}, so Flux does not create, change or delete it.`,
  );
}

const SKIPS: Partial<Record<ToolName, (object: KubeObject, inventory: Inventory) => Exclusion | undefined>> = {
  kustomize: localConfig,
  flux: (object) => localConfig(object) ?? ignoredByFlux(object),
  velero: unrestored,
};

export const skippedBy = (
  tool: ToolName | undefined,
  object: KubeObject,
  inventory: Inventory,
): Exclusion | undefined => tool && SKIPS[tool]?.(object, inventory);

export function appliedOnce(object: KubeObject): Prose[] {
  const mark = markOn(object, APPLY_POLICY, 'IfNotPresent');
  return mark ? [say`It is marked ${{ code: mark }}, so Flux creates it if it is absent, and never changes it.`] : [];
}
