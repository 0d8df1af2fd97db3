import { CLUSTERCTL_LABEL, HIERARCHY_LABEL } from '../../clusterctl/labels';
import type { Move } from '../../clusterctl/move';
import { stayCause, whyStays } from '../../clusterctl/whyNotMoved';
import { describeAddress } from '../../graph/directory';
import type { Reference } from '../../graph/reference';
import { withoutIndexes } from '../../kube/fieldPath';
import { idOf, type KubeObject, splitGroupKind } from '../../kube/object';
import type { Exclusion } from '../../lanes/assignment';
import { groupBy, type NonEmpty, sortedBy } from '../../util/collections';
import { listed, type Prose, say } from '../../util/prose';
import { isAlwaysThere, isAutoCreated } from '../autoCreated';
import { lossOf, mayYetMove, stayOf } from '../causes';
import { type Check, type CheckContext, isFirm, isStated, isSuspect } from '../context';
import { type Finding, type Fix, findingOn } from '../finding';
import { moveOrCopyFixes } from '../fixes/bringAlong';
import { fixOf, labelCrdCommand } from '../fixes/commands';
import { kubectl } from '../fixes/kubectl';
import { isRecreated } from '../remade';

/** A clause to follow "which", such as "Widget a refers to in spec.x". It hedges for a weak reference. */
function describeNeed(references: readonly Reference[]): Prose {
  const sample = references.find(isFirm) ?? references[0];
  if (!sample) return [];
  const others = [...new Set(references.map(({ from }) => from))].filter((user) => user !== sample.from);
  const verb = sample.optional ? 'optionally uses' : sample.basis === 'guessed' ? 'seems to refer to' : 'refers to';
  const need = sample.rule?.convention
    ? say`the controller of ${sample.from} looks for by that name`
    : say`${sample.from} ${verb} in ${{ code: sample.path }}`;
  return say`${need}${others.length > 0 ? say`, as ${others.length > 1 ? 'do' : 'does'} ${listed(others, 2)}` : ''}`;
}

type Housed = ReadonlyMap<KubeObject | undefined, Reference[]>;

/** For each Namespace or CRD that a tool skips, the references to it from objects that the tool does create. */
function housedInSkipped({ assignment, graph, planned }: CheckContext): Housed {
  if (assignment.move || assignment.excluded.length === 0) return new Map();
  const isHoused = ({ basis, to, address }: Reference): boolean =>
    (basis === 'crd' || basis === 'namespace') &&
    to !== undefined &&
    !planned.has(to) &&
    !isAlwaysThere(address, graph);
  const references = graph.referencesAmong(planned.objects, isHoused);
  return groupBy(
    sortedBy(references, ({ from }) => from.id),
    ({ to }) => to,
  );
}

function loaded({ object, unexpected, reason }: Exclusion, housed: Housed, context: CheckContext): Finding[] {
  const {
    graph,
    planned,
    assignment: { move },
  } = context;
  const references = context
    .referencesTo(object)
    .filter((one) => context.arrives(one.from) && !isAutoCreated(one, graph, planned) && !(move && isSuspect(one)))
    .concat(housed.get(object) ?? []);
  const sample = references.find(isFirm) ?? references[0];
  if (!sample || context.copied.has(object.id)) return [];
  const related = [...new Set(references.map(({ from }) => from))];
  const common = { related, chain: related.map((user) => [object, user] as const) };
  if (!move) {
    return [
      findingOn(object, 'left-behind', {
        ...common,
        // What is skipped on purpose is usually installed some other way.
        severity: unexpected && references.some(isFirm) ? 'error' : 'note',
        cause: `stays ${object.id}`,
        title: say`${object} is needed, but not created`,
        message: say`Nothing will create ${object}, which ${describeNeed(references)}. ${reason()}`,
      }),
    ];
  }
  return [
    findingOn(object, 'left-behind', {
      ...common,
      ...staying(object, sample, move, context),
      severity:
        isFirm(sample) && !isRecreated(object, context) && !mayYetMove(object, move, context) ? 'error' : 'note',
      message: say`The target will not have ${object}, which ${describeNeed(references)}. ${howItStays(object, move)}`,
    }),
  ];
}

export const howItStays = (object: KubeObject, move: Move): Prose =>
  move.blocked.has(object) ? say`clusterctl skips it.` : say`It stays because ${whyStays(object, move)}.`;

export function staying(
  object: KubeObject,
  { from, path }: Pick<Reference, 'from' | 'path'>,
  move: Move,
  context: CheckContext,
): Pick<Finding, 'cause' | 'title' | 'pattern' | 'advice' | 'fixes'> {
  const { cause, isByKind } = context.lost().has(object) ? lossOf(object, move, context) : stayOf(object, move);
  const advice = say`Move it in a run of its own, or create it in the target.`;
  const fixes = (objects: readonly KubeObject[]): Fix[] => moveOrCopyFixes(objects, move, context);
  if (isByKind)
    return { cause, advice, fixes, title: say`clusterctl does not see the kind ${object.kind}, which is needed` };
  return {
    cause,
    advice,
    fixes,
    title: say`${object} is needed, but stays behind`,
    pattern: {
      key: `needed ${object.groupKind} ${stayCause(object, move)} ${from.groupKind} ${withoutIndexes(path)}`,
      title: (subjects) => say`${subjects} are needed, but stay behind`,
    },
  };
}

/** The usual dump leaves out kinds whose CRD is unlabelled, but the CRD alone shows that they will stay. */
export function namesUnlistedKind({ address, to }: Reference, move: Move | undefined): boolean {
  const facts = to ? undefined : move?.discovery.factsOf(address.groupKind);
  return (
    facts?.basis === 'crd' && facts.labels === 'unseen' && move?.graph.inventory.ofKind(address.groupKind).length === 0
  );
}

function unlistedReferences(objects: readonly KubeObject[], { graph, planned, assignment }: CheckContext): Reference[] {
  const isUnlisted = (one: Reference): boolean =>
    isStated(one) &&
    !one.rule?.convention &&
    namesUnlistedKind(one, assignment.move) &&
    !isAutoCreated(one, graph, planned);
  return graph.referencesAmong(objects, isUnlisted);
}

/** Uses `move-hierarchy`, because the input does not show what these objects own, and that has to move too. */
function undumpedFix(groupKind: string, users: readonly KubeObject[], context: CheckContext): Fix {
  const commands = new Set(
    unlistedReferences(users, context)
      .filter(({ address }) => address.groupKind === groupKind)
      .map(({ address }) => kubectl('label', address, `${HIERARCHY_LABEL}=`)),
  );
  return fixOf(
    say`Label the CRD of ${splitGroupKind(groupKind).kind}, and label what is needed for the move.`,
    [labelCrdCommand(groupKind, context), ...Array.from(commands, (command) => ({ command, change: {} }))],
    [say`Dump again afterwards: there may be owners that stay.`],
  );
}

function undumped(references: NonEmpty<Reference>, absentId: string, context: CheckContext): Finding {
  const [{ from, address }] = references;
  return findingOn(from, 'left-behind', {
    severity: references.some(isFirm) ? 'error' : 'note',
    absentId,
    related: references.map((reference) => reference.from),
    cause: `kind ${address.groupKind}`,
    title: say`clusterctl does not see the kind ${splitGroupKind(address.groupKind).kind}, which is needed`,
    message: say`The target will not have ${describeAddress(address)}, which ${describeNeed(references)}. It is not in the input, but its CRD is, and lacks the label ${{ code: CLUSTERCTL_LABEL }}.`,
    fixes: (users) => [undumpedFix(address.groupKind, users, context)],
  });
}

export const leftBehind: Check = (context) => {
  const { excluded, move } = context.assignment;
  const unlisted = move ? unlistedReferences(context.planned.objects, context) : [];
  const byTarget = groupBy(
    sortedBy(unlisted, ({ from }) => from.id),
    ({ address }) => idOf(address.groupKind, address.namespace, address.name),
  );
  const housed = housedInSkipped(context);
  return [
    ...excluded.flatMap((exclusion) => loaded(exclusion, housed, context)),
    ...Array.from(byTarget, ([id, references]) => undumped(references, id, context)),
  ];
};
