// What is no reason to refuse, but worth knowing before the question.
import type { Code, Finding } from '../findings/finding';
import type { Review } from '../findings/review';
import { CLUSTER, SECRET } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { idOf, isBeingDeleted } from '../kube/object';
import { textAt } from '../util/json';
import { listed, say } from '../util/prose';
import { warning } from './finding';
import type { Entry } from './states';
import { differsFromBackup, inState, objectsIn } from './states';

/** These make clusterctl refuse to leave the source, and mean nothing to the target. */
const ABOUT_THE_SOURCE: readonly Code[] = ['paused', 'not-provisioned'];

/** The plan's findings that matter to a restore. */
export function findingsForRestore({ findings }: Review): Finding[] {
  // In a backup, an absent target is only a note. But a Cluster cannot do without its own parts.
  return findings.filter(({ severity, code, object }) =>
    severity === 'note'
      ? code === 'missing-reference' && object.groupKind === CLUSTER
      : !ABOUT_THE_SOURCE.includes(code),
  );
}

/** Takes the objects after the mutators. */
export function inputWarnings(objects: readonly KubeObject[]): Finding[] {
  const ids = new Set(objects.map(({ id }) => id));
  const keyless = objects.filter(
    ({ groupKind, namespace, name, body }) =>
      groupKind === CLUSTER &&
      textAt(body, 'spec', 'controlPlaneRef', 'kind') === 'KubeadmControlPlane' &&
      !ids.has(idOf(SECRET, namespace, `${name}-ca`)),
  );
  const ending = objects.filter(({ body }) => isBeingDeleted(body));
  return [
    ...warning(
      'missing-reference',
      keyless,
      say`The input lacks the CA Secret of ${listed(keyless)}. Without it, the target cannot manage that control plane.`,
    ),
    ...warning(
      'not-restorable',
      ending,
      say`Being deleted in the source, and would be created afresh: ${listed(ending)}.`,
    ),
    ...warning(
      'not-restorable',
      objects.some(({ inBackup }) => inBackup) ? [] : objects,
      say`The input is not a --to-directory folder. A kubectl dump may lack objects, and has no managedFields unless it was asked for them.`,
    ),
  ];
}

export function targetWarnings(entries: readonly Entry[]): Finding[] {
  const each = (code: Code, some: readonly Entry[], words: string): Finding[] =>
    objectsIn(some).flatMap((object) => warning(code, [object], say`${object.id} ${words}`));
  return [
    ...each(
      'target-conflict',
      inState(entries, 'reused').filter(differsFromBackup),
      "differs from the backup. The target's own is used, unchanged.",
    ),
    ...each(
      'half-moved',
      inState(entries, 'gone'),
      'was removed after its Cluster was unpaused. It is not created again.',
    ),
  ];
}
