// What is no reason to refuse, but worth knowing before the question.
import type { Code } from '../../core/findings/finding';
import type { Review } from '../../core/findings/review';
import { textAt } from '../../core/manifest/json';
import { CLUSTER, SECRET } from '../../core/manifest/kinds';
import { idOf, type KubeObject } from '../../core/manifest/object';
import { listed, plainText } from '../../core/manifest/prose';
import { tellFindings } from '../mutators';
import { tell } from '../output';
import { isEnding } from './states';

/** These make clusterctl refuse to leave the source, and mean nothing to the target. */
const ABOUT_THE_SOURCE: readonly Code[] = ['paused', 'not-provisioned'];

const namesOf = (objects: readonly KubeObject[]): string => plainText(listed(objects));

/** Takes the objects after the mutators. */
export function tellCautions(objects: readonly KubeObject[], { findings }: Review): void {
  // In a backup, an absent target is only a note. But a Cluster cannot do without its own parts.
  tellFindings(
    findings.filter(({ severity, code, object }) =>
      severity === 'note'
        ? code === 'missing-reference' && object.groupKind === CLUSTER
        : !ABOUT_THE_SOURCE.includes(code),
    ),
  );
  const ids = new Set(objects.map(({ id }) => id));
  const keyless = objects.filter(
    ({ groupKind, namespace, name, body }) =>
      groupKind === CLUSTER &&
      textAt(body, 'spec', 'controlPlaneRef', 'kind') === 'KubeadmControlPlane' &&
      !ids.has(idOf(SECRET, namespace, `${name}-ca`)),
  );
  const ending = objects.filter(({ body }) => isEnding(body));
  const cautions = [
    keyless.length > 0 &&
      `The input lacks the CA Secret of ${namesOf(keyless)}. Without it, the target cannot manage that control plane.`,
    ending.length > 0 && `Being deleted in the source, and would be created afresh: ${namesOf(ending)}.`,
    !objects.some(({ inBackup }) => inBackup) &&
      'The input is not a --to-directory folder. A kubectl dump may lack objects, and has no managedFields unless it was asked for them.',
  ];
  for (const caution of cautions) if (caution) tell(`warning: ${caution}`);
}
