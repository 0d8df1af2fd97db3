import { describeAddress } from '../../graph/directory';
import type { Reference } from '../../graph/reference';
import { idOf, type KubeObject, splitGroupKind } from '../../kube/object';
import { groupBy } from '../../util/collections';
import { valueAt } from '../../util/json';
import { say } from '../../util/prose';
import { isAbsentBuiltIn } from '../causes';
import { type Check, type CheckContext, isStated } from '../context';
import type { Finding } from '../finding';
import { kubectl } from '../fixes/kubectl';
import { isProvided } from '../provided';
import { namesUnlistedKind } from './leftBehind';

/** A rollout can leave its old MachineSet at zero replicas, and people delete the templates that only it names. */
function isRetired({ groupKind, body, ownerReferences }: KubeObject): boolean {
  return (
    groupKind === 'MachineSet.cluster.x-k8s.io' &&
    valueAt(body, 'spec', 'replicas') === 0 &&
    ownerReferences.some(({ kind }) => kind === 'MachineDeployment')
  );
}

function findingFor({ from, address, path, basis }: Reference, context: CheckContext): Finding {
  const { kind } = splitGroupKind(address.groupKind);
  const isLive = context.isLive(from);
  const wasNotDumped = isLive && isAbsentBuiltIn(address.groupKind, context.graph);
  const where = from.uid && !isLive ? 'the backup' : 'the input';
  const meaning = !isLive
    ? 'It has to exist already, or something else has to create it.'
    : wasNotDumped
      ? `The input has no ${kind} at all, so it cannot show whether this one exists.`
      : 'Either it is gone, or the dump left it out and cannot show what happens to it.';
  return {
    code: 'missing-reference',
    severity: isLive && basis === 'table' && !wasNotDumped && !isRetired(from) ? 'warning' : 'note',
    object: from,
    related: [],
    chain: [],
    cause: `missing ${wasNotDumped ? address.groupKind : idOf(address.groupKind, address.namespace, address.name)}`,
    title: wasNotDumped
      ? say`The input has no ${kind} objects, although some are referred to`
      : say`${describeAddress(address)} is not in ${where}`,
    message: say`${from} ${basis === 'guessed' ? 'seems to refer' : 'refers'} in ${{ code: path }} to ${describeAddress(address)}, which is not in ${where}. ${meaning}`,
    advice: isLive
      ? say`Add the output of ${{ code: kubectl('get', address, '-o', 'yaml') }} to the input.`
      : undefined,
  };
}

export const missingReference: Check = (context) => {
  const { graph, planned, assignment } = context;
  const isMissing = (reference: Reference): boolean =>
    !reference.to &&
    isStated(reference) &&
    !reference.optional &&
    !reference.rule?.mayDangle &&
    !isProvided(reference, graph, planned) &&
    !namesUnlistedKind(reference, assignment.move);
  return [...planned].flatMap((object) => {
    const missing = graph.referencesOf(object).filter(isMissing);
    const byTarget = groupBy(missing, ({ address }) => describeAddress(address));
    return Array.from(byTarget.values(), ([reference]) => findingFor(reference, context));
  });
};
