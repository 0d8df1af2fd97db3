import type { Address } from '../../graph/directory';
import { describeAddress } from '../../graph/directory';
import type { Graph } from '../../graph/graph';
import type { Reference } from '../../graph/reference';
import { stepsOf, valueAtSteps, withoutIndexes } from '../../kube/fieldPath';
import { MACHINE_SET } from '../../kube/kinds';
import { idOf, type KubeObject, splitGroupKind } from '../../kube/object';
import { groupBy, lazy, only } from '../../util/collections';
import { textAt, valueAt } from '../../util/json';
import type { Prose } from '../../util/prose';
import { say } from '../../util/prose';
import { isAutoCreated } from '../autoCreated';
import { isAbsentBuiltIn } from '../causes';
import { type Check, type CheckContext, isDependsOn, isStated } from '../context';
import { type Finding, findingOn } from '../finding';
import { kubectl } from '../fixes/kubectl';
import { absentDependency, dependenciesIn } from './dependsOn';
import { namesUnlistedKind } from './leftBehind';

/** A rollout can leave its old MachineSet at zero replicas, and people delete the templates that only it names. */
function isRetired({ groupKind, body, ownerReferences }: KubeObject): boolean {
  return (
    groupKind === MACHINE_SET &&
    valueAt(body, 'spec', 'replicas') === 0 &&
    ownerReferences.some(({ kind }) => kind === 'MachineDeployment')
  );
}

/** The object that a reference would name, but for its API group. */
function inOtherGroup({ groupKind, namespace, name }: Address, graph: Graph): KubeObject | undefined {
  const { kind } = splitGroupKind(groupKind);
  const others = graph.inventory.groupKinds.filter((one) => one !== groupKind && splitGroupKind(one).kind === kind);
  return only(others.flatMap((one) => graph.find({ groupKind: one, namespace, name }) ?? []));
}

const describeGroup = (group: string): Prose =>
  group ? say`the API group ${{ code: group }}` : say`the core API group`;

function wrongGroup({ from, address, path }: Reference, meant: KubeObject): Finding {
  const { group } = splitGroupKind(address.groupKind);
  const key = `group ${address.groupKind} ${from.groupKind} ${withoutIndexes(path)}`;
  return findingOn(from, 'missing-reference', {
    severity: 'warning',
    related: [meant],
    chain: [[meant, from]],
    cause: key,
    title: say`A reference to a ${meant.kind} has the wrong API group`,
    message: say`${from} will not find ${meant}. Its field ${{ code: path }} names ${describeGroup(group)}, but that object is in ${describeGroup(meant.group)}.`,
    advice: say`Correct the ${{ code: 'apiGroup' }} or ${{ code: 'apiVersion' }} in ${{ code: withoutIndexes(path) }}. An apiGroup has no version in it.`,
  });
}

/** Whether the field states an API group. If it does not, a namesake in another group is unrelated. */
function statesGroup({ from, path }: Reference): boolean {
  const field = valueAtSteps(from.body, stepsOf(path));
  return ['apiGroup', 'apiVersion', 'group'].some((key) => textAt(field, key) !== '');
}

function findingFor(reference: Reference, context: CheckContext): Finding {
  const { from, address, path, basis } = reference;
  const meant = statesGroup(reference) ? inOtherGroup(address, context.graph) : undefined;
  if (meant && meant !== from) return wrongGroup(reference, meant);
  const { kind } = splitGroupKind(address.groupKind);
  const isLive = context.isLive(from);
  const wasNotDumped = isLive && isAbsentBuiltIn(address.groupKind, context.graph);
  const where = from.uid && !isLive ? 'the backup' : 'the input';
  const meaning = !isLive
    ? 'It has to exist already, or something else has to create it.'
    : wasNotDumped
      ? `The input has no ${kind} at all, so it cannot show whether this one exists.`
      : 'Either it is gone, or the dump left it out and cannot show what happens to it.';
  const sameNamed = only(context.graph.inventory.named(address.name));
  const hint =
    sameNamed?.groupKind === address.groupKind
      ? ` The only one of that name is in namespace ${sameNamed.namespace}.`
      : '';
  return findingOn(from, 'missing-reference', {
    severity: isLive && basis === 'table' && !wasNotDumped && !isRetired(from) ? 'warning' : 'note',
    missingId: idOf(address.groupKind, address.namespace, address.name),
    cause: `missing ${wasNotDumped ? address.groupKind : idOf(address.groupKind, address.namespace, address.name)}`,
    title: wasNotDumped
      ? say`The input has no ${kind} objects, although some are referred to`
      : say`${describeAddress(address)} is not in ${where}`,
    pattern: wasNotDumped
      ? undefined
      : {
          key: `missing ${address.groupKind} ${from.groupKind} ${withoutIndexes(path)}`,
          subject: say`${describeAddress(address)}`,
          title: (subjects) => say`${subjects} are not in ${where}`,
        },
    message: say`${from} ${basis === 'guessed' ? 'seems to refer' : 'refers'} in ${{ code: path }} to ${describeAddress(address)}, which is not in ${where}. ${meaning}${hint}`,
    advice: isLive
      ? say`Add the output of ${{ code: kubectl('get', address, '-o', 'yaml') }} to the input.`
      : undefined,
  });
}

export const missingReference: Check = (context) => {
  const { graph, planned, assignment } = context;
  const isMissing = (reference: Reference): boolean =>
    !reference.to &&
    isStated(reference) &&
    !reference.optional &&
    !reference.rule?.mayDangle &&
    !isAutoCreated(reference, graph, planned) &&
    !namesUnlistedKind(reference, assignment.move);
  const dependencies = lazy(() => dependenciesIn(graph));
  return planned.objects.flatMap((object) => {
    const missing = graph.referencesOf(object).filter(isMissing);
    if (missing.length === 0) return [];
    const byTarget = groupBy(missing, ({ address }) => describeAddress(address));
    return Array.from(
      byTarget.values(),
      ([reference]) =>
        (isDependsOn(reference) && absentDependency(reference, dependencies())) || findingFor(reference, context),
    );
  });
};
