import type { MoveAnalysis } from '../../lanes/move/analysis';
import { listAt, textAt, valueAt } from '../../manifest/json';
import { CLUSTER, MACHINE } from '../../manifest/kinds';
import type { KubeObject } from '../../manifest/object';
import { say } from '../../manifest/prose';
import { type Context, ofMove } from '../context';
import type { Finding } from '../finding';

// `checkProvisioningCompleted` in mover.go, with the v1beta1 fields that convert to those it reads.
function whatIsPending({ groupKind, body }: KubeObject): string | undefined {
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
export function statusChecked(
  { discovery }: MoveAnalysis,
  context: Context,
): { objects: KubeObject[]; isStripped: boolean } {
  const objects = [CLUSTER, MACHINE]
    .flatMap((kind) => discovery.seenOfKind(kind))
    .filter((object) => context.isLive(object));
  return { objects, isStripped: objects.length > 0 && objects.every(({ body }) => !body.status) };
}

export const notProvisioned = ofMove((move, context) => {
  const { objects, isStripped } = statusChecked(move, context);
  return (isStripped ? [] : objects).flatMap((object): Finding[] => {
    const pending = whatIsPending(object);
    if (!pending) return [];
    return [
      {
        code: 'not-provisioned',
        severity: 'error',
        object,
        related: [],
        chain: [],
        cause: `unprovisioned ${object.kind}`,
        title: say`clusterctl refuses to start while a ${object.kind} is still provisioning`,
        message: say`${object} ${pending}, so clusterctl refuses the whole move. A dry run does not check this.`,
        advice: say`Wait until it is provisioned, or delete it if it is stuck. Then dump again.`,
      },
    ];
  });
});
