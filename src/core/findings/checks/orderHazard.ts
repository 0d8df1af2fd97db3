import { CLUSTER } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import type { Plan } from '../../plan/plan';
import { groupBy, lazy } from '../../util/collections';
import { listAt } from '../../util/json';
import { listed, type Prose, say } from '../../util/prose';
import { withOwners } from '../causes';
import type { CheckContext } from '../context';
import { deletionFindings } from '../deleting/findings';
import { type Finding, type Fix, findingOn, SEVERITIES } from '../finding';
import { fixOf, patchCommand } from '../fixes/commands';
import { addressOf, kubectlPatch } from '../fixes/kubectl';
import { ruleFixOf } from '../hazards/describeCure';
import { type Hazard, hazardsIn, type Risk } from '../hazards/hazard';
import { Positions, yieldsToRule } from '../hazards/places';

function ruleFixes(hazards: readonly Hazard[], plan: Plan, risks: readonly Risk[]): Fix[] {
  if (!hazards.every(yieldsToRule)) return [];
  const caveats = plan.assignment.move
    ? [say`Stock clusterctl reads no order, so with it this stays a matter of luck.`]
    : [];
  return ruleFixOf(hazards, plan, risks).map((fix) => ({ ...fix, caveats }));
}

/** Stock clusterctl orders by ownership alone, so only a new owner can put the object in a later group. */
function ownerFixes(hazards: readonly Hazard[], context: CheckContext): Fix[] {
  const canBeOwned = ({ from, to }: Hazard): boolean =>
    to.groupKind === CLUSTER &&
    to.uid !== '' &&
    context.graph.namespaceOf(from) === context.graph.namespaceOf(to) &&
    !withOwners(to, context).includes(from);
  if (!context.assignment.move || !hazards.every(canBeOwned)) return [];
  const byObject = groupBy(hazards, ({ from }) => from);
  const steps = Array.from(byObject, ([object, own]) => {
    const added = own.map(({ to: { group, version, kind, name, uid } }) => ({
      apiVersion: `${group}/${version}`,
      kind,
      name,
      uid,
    }));
    const existing = listAt(object.body, 'metadata', 'ownerReferences');
    const merge = { metadata: { ownerReferences: [...existing, ...added] } };
    const address = addressOf(object, context.graph);
    const appended = added.map((value) => ({ op: 'add', path: '/metadata/ownerReferences/-', value }));
    return patchCommand(
      object,
      existing.length > 0 ? kubectlPatch(address, 'json', appended) : kubectlPatch(address, 'merge', merge),
      merge,
    );
  });
  return [
    fixOf(
      say`Make the Cluster an owner of ${listed([...byObject.keys()], 3)}, which puts it in a later group.`,
      steps,
      [say`Deleting the Cluster will then delete it too.`],
    ),
  ];
}

function messageOf({ from, to, path, outcome, dryRunBatch, isAvoided, isCurable }: Hazard): Prose {
  if (dryRunBatch)
    return say`${from} will be refused whatever the order. It needs ${to}, by ${{ code: path }}, but ${dryRunBatch.why}. ${outcome}`;
  if (isAvoided)
    return say`${from} may be created before ${to}, which it needs by ${{ code: path }}. This order avoids that, but stock clusterctl shuffles the group. ${outcome}`;
  return say`${from} will be created before ${to}, which it needs by ${{ code: path }}. ${outcome}${isCurable ? '' : ' No order inside a lane can change that.'}`;
}

function adviceOf(
  { dryRunBatch, isCurable, from, to, advice }: Hazard,
  { assignment }: CheckContext,
): Prose | undefined {
  if (dryRunBatch || isCurable) return dryRunBatch?.advice;
  if (advice) return advice;
  return assignment.move
    ? say`Give ${from} an owner that moves after ${to}.`
    : say`Change the hook or wave annotations, so that ${to} comes no later than ${from}.`;
}

/** Reports backends that are not ready in time. Webhooks often share a backend, so only the worst is kept. */
function unready(plan: Plan, risks: readonly Risk[], refused: ReadonlySet<KubeObject>): Finding[] {
  const places = lazy(() => new Positions(plan));
  const judged = risks.flatMap((risk) => {
    if (!('judge' in risk)) return [];
    const judgement = risk.judge(places());
    return judgement && !refused.has(risk.from) ? [{ ...judgement, object: risk.from }] : [];
  });
  return Array.from(
    groupBy(judged, ({ object, related }) => `${object.index} ${related[0].index}`).values(),
    (same): Finding => {
      const { object, message, advice, ...worst } = same.reduce((a, b) =>
        SEVERITIES.indexOf(b.severity) < SEVERITIES.indexOf(a.severity) ? b : a,
      );
      const chain = worst.related.map((one) => [one, object] as const);
      return findingOn(object, 'order-hazard', {
        ...worst,
        chain,
        message: message(),
        hazard: 'early',
        advice: advice(),
      });
    },
  );
}

/** The one check that depends on the order, and so the only one that runs on every edit. */
export function orderHazards(plan: Plan, risks: readonly Risk[], context: CheckContext): Finding[] {
  if (plan.assignment.deletes) return deletionFindings(plan, risks);
  const hazards = hazardsIn(plan, risks);
  // An object that fails the tool's dry run never reaches the backend, and already has a finding.
  const refused = new Set(
    hazards.filter(({ dryRunBatch, needsWait }) => dryRunBatch && needsWait).map(({ from }) => from),
  );
  return [...tooEarly(hazards, plan, risks, context), ...unready(plan, risks, refused)];
}

function tooEarly(all: readonly Hazard[], plan: Plan, risks: readonly Risk[], context: CheckContext): Finding[] {
  const severityOf = ({ isAvoided, severity }: Hazard): Hazard['severity'] => (isAvoided ? 'note' : severity);
  // Several fields can name the same object, so keep only the worst hazard of each pair.
  const worstLast = all
    .toSorted((a, b) => SEVERITIES.indexOf(severityOf(a)) - SEVERITIES.indexOf(severityOf(b)))
    .reverse();
  const hazards = new Map(worstLast.map((hazard) => [`${hazard.from.index} ${hazard.to.index}`, hazard])).values();
  const byCause = groupBy(
    hazards,
    (hazard) => `hazard ${hazard.to.groupKind} ${hazard.isCurable} ${hazard.isAvoided} ${Boolean(hazard.dryRunBatch)}`,
  );
  return [...byCause].flatMap(([cause, alike]) => {
    const rules = lazy(() => ruleFixes(alike, plan, risks));
    const byObject = groupBy(alike, ({ from }) => from);
    const fixes = (objects: readonly KubeObject[]): Fix[] => [
      ...ownerFixes(
        objects.flatMap((object) => byObject.get(object) ?? []),
        context,
      ),
      ...rules(),
    ];
    const kinds = [...new Set(alike.map(({ from }) => from.kind))].sort();
    const [subject, is, itNeeds] =
      kinds.length > 1 ? [listed(kinds, 3), 'are', 'they need'] : [kinds, 'is', 'it needs'];
    return alike.map((hazard): Finding => {
      const { from, to, isAvoided, dryRunBatch } = hazard;
      const relation = isAvoided ? 'may be created' : `${is} ${dryRunBatch ? 'checked' : 'created'}`;
      return findingOn(from, 'order-hazard', {
        severity: severityOf(hazard),
        related: [to],
        chain: [[to, from]],
        cause,
        title: say`${subject} ${relation} before the ${to.kind} that ${itNeeds}${dryRunBatch ? ' exists' : ''}`,
        message: messageOf(hazard),
        hazard: isAvoided ? 'avoided' : 'early',
        advice: adviceOf(hazard, context),
        fixes,
      });
    });
  });
}
