// What clusterctl checks before it pauses, and waits for afterwards.

import type { Graph } from '../graph/graph';
import { stepsOfRule } from '../kube/fieldPath';
import { CLUSTER, MACHINE } from '../kube/kinds';
import type { KubeObject, Manifest } from '../kube/object';
import { idOf, splitGroupKind } from '../kube/object';
import type { HostStatus } from '../providers/format';
import { listAt, textAt, valueAt } from '../util/json';
import { CLUSTERCTL_LABEL } from './labels';
import type { Move } from './move';

/** The move waits while any object has this annotation. */
export const BLOCK_MOVE_ANNOTATION = `${CLUSTERCTL_LABEL}/block-move`;

/** The id of the machine that claims this host. Its provider saves the host's status when the Cluster is paused. */
export function claimantOf({ body, namespace }: Manifest, { savedFor }: HostStatus): string | undefined {
  if (!savedFor) return undefined;
  const named = (key: string): string => textAt(body, ...stepsOfRule(savedFor.path), key);
  const isOfKind = named('kind') === splitGroupKind(savedFor.kind).kind;
  return isOfKind ? idOf(savedFor.kind, named('namespace') || namespace, named('name')) : undefined;
}

/**
 * What to wait for on this object after pausing, as the finding's code if it never happens. A provider may still be
 * saving a claimed host's status without setting `block-move`. `moving` holds the planned ids.
 */
export function awaitedOf(
  object: Manifest,
  moving: ReadonlySet<string>,
  { inventory }: Graph,
): 'block-move' | 'status-lost' | undefined {
  const { groupKind, annotations } = object;
  if (BLOCK_MOVE_ANNOTATION in annotations) return 'block-move';
  const { hostStatus } = inventory.catalogue.of(groupKind);
  if (!hostStatus) return undefined;
  const isSaved = hostStatus.pausedBy in annotations && hostStatus.savedIn in annotations;
  return !isSaved && moving.has(claimantOf(object, hostStatus) ?? '') ? 'status-lost' : undefined;
}

// `checkProvisioningCompleted` in mover.go, with the v1beta1 fields that convert to those it reads.
export function whatIsPending({ groupKind, body }: KubeObject): string | undefined {
  const { status, spec } = body;
  if (groupKind === MACHINE) return textAt(status, 'nodeRef', 'name') ? undefined : 'has no node yet';
  const isSet = (v1beta2: string, v1beta1: string): boolean =>
    (valueAt(status, 'initialization', v1beta2) ?? valueAt(status, v1beta1)) === true;
  if (!isSet('infrastructureProvisioned', 'infrastructureReady')) return 'is still provisioning its infrastructure';
  const conditions = [...listAt(status, 'conditions'), ...listAt(status, 'v1beta2', 'conditions')];
  const isInitialized =
    (conditions.length === 0 ||
      // v1alpha3 has a field in place of the condition.
      valueAt(status, 'controlPlaneInitialized') === true ||
      conditions.some(
        (one) => textAt(one, 'type') === 'ControlPlaneInitialized' && textAt(one, 'status') === 'True',
      )) &&
    (!textAt(spec, 'controlPlaneRef', 'name') || isSet('controlPlaneInitialized', 'controlPlaneReady'));
  return isInitialized ? undefined : 'has no initialized control plane yet';
}

/** The Clusters and Machines whose status clusterctl will check, and whether the dump has any status at all. */
export function statusChecked({ discovery }: Move): { objects: KubeObject[]; isStripped: boolean } {
  const objects = [CLUSTER, MACHINE]
    .flatMap((kind) => discovery.seenOfKind(kind))
    .filter((object) => object.uid !== '' && !discovery.inBackup(object));
  return { objects, isStripped: objects.length > 0 && objects.every(({ body }) => !body.status) };
}
