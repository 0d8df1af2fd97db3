// What clusterctl checks before it pauses, and waits for afterwards.

import { CLUSTER, HOST, MACHINE } from '../kube/kinds';
import type { KubeObject, Manifest } from '../kube/object';
import { idOf } from '../kube/object';
import { listAt, textAt, valueAt } from '../util/json';
import { CLUSTERCTL_LABEL } from './labels';
import type { Move } from './move';

/** While an object has this, the move waits. */
export const BLOCK_MOVE_ANNOTATION = `${CLUSTERCTL_LABEL}/block-move`;

export const HOST_PAUSED_ANNOTATION = 'baremetalhost.metal3.io/paused';
export const HOST_STATUS_ANNOTATION = 'baremetalhost.metal3.io/status';

/**
 * What a paused Cluster's controllers still owe this object, as the code of the finding if they never do it. Metal3 up to
 * v1.13.2 sets no `block-move` while it pauses a claimed host and saves its status. `moving` are the planned ids.
 */
export function awaitedOf(object: Manifest, moving: ReadonlySet<string>): 'block-move' | 'status-lost' | undefined {
  const { groupKind, annotations, namespace, body } = object;
  if (BLOCK_MOVE_ANNOTATION in annotations) return 'block-move';
  if (groupKind !== HOST) return undefined;
  const consumer = (key: string): string => textAt(body, 'spec', 'consumerRef', key);
  const machine = idOf(
    `${consumer('kind')}.infrastructure.cluster.x-k8s.io`,
    consumer('namespace') || namespace,
    consumer('name'),
  );
  const isSaved = HOST_PAUSED_ANNOTATION in annotations && HOST_STATUS_ANNOTATION in annotations;
  return consumer('kind') === 'Metal3Machine' && moving.has(machine) && !isSaved ? 'status-lost' : undefined;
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
