import type { Assumption } from '../clusterctl/assumptions';
import type { KubeObject } from '../kube/object';
import type { StrategyName } from '../lanes/options';
import type { Plan } from '../plan/plan';
import { say } from '../util/prose';
import { APPLY_CHECKS } from './applyChecks';
import { abandoned } from './checks/abandoned';
import { atRest } from './checks/atRest';
import { bareNamespace } from './checks/bareNamespace';
import { blockMove } from './checks/blockMove';
import { duplicate } from './checks/duplicate';
import { garbageCollected } from './checks/garbageCollected';
import { helmRelease } from './checks/helmRelease';
import { hostedPart } from './checks/hostedPart';
import { leftBehind } from './checks/leftBehind';
import { misreading } from './checks/misreading';
import { missingReference } from './checks/missingReference';
import { moveAborts } from './checks/moveAborts';
import { notProvisioned } from './checks/notProvisioned';
import { orderHazards } from './checks/orderHazard';
import { ownerCycle } from './checks/ownerCycle';
import { pauseBlind } from './checks/pauseBlind';
import { paused } from './checks/paused';
import { pooled } from './checks/pooled';
import { providerFaults, withFaults, withoutRefusedFixes } from './checks/providerFault';
import { reapplied } from './checks/reapplied';
import { sharedPool } from './checks/sharedPool';
import { statusLost } from './checks/statusLost';
import { staysPaused } from './checks/staysPaused';
import { stranded } from './checks/stranded';
import { suspected } from './checks/suspected';
import type { Check, CheckContext } from './context';
import { withoutContradictions } from './contradictions';
import { DELETION_CHECKS } from './deleting/review';
import type { Finding } from './finding';
import { type FindingGroup, groupFindings, joinAlike, sortFindings } from './groups';
import type { Risk } from './hazards/hazard';
import { risksOf } from './hazards/risks';
import { unknownsOf } from './unknowns';

const CHECKS: readonly Check[] = [
  ownerCycle,
  stranded,
  moveAborts,
  paused,
  notProvisioned,
  atRest,
  reapplied,
  helmRelease,
  garbageCollected,
  leftBehind,
  pooled,
  suspected,
  duplicate,
  ...APPLY_CHECKS,
  hostedPart,
  statusLost,
  pauseBlind,
  abandoned,
  missingReference,
  bareNamespace,
  blockMove,
  staysPaused,
  sharedPool,
];

const ON_PAPER: Assumption = {
  text: say`The order is safe only under a tool that runs it, and waits in between. Export it for kapp or cli-utils.`,
};

export type Fate = 'moved' | 'kept' | 'stays' | 'lost';

/** The findings that do not depend on the order, and the risks that an order could run into. */
export interface LaneReview {
  context: CheckContext;
  findings: readonly Finding[];
  risks: readonly Risk[];
  assumptions: readonly Assumption[];
}

export interface Review extends LaneReview {
  groups: readonly FindingGroup[];
  /** Sentences for the verdict, on what a target was found to hold. */
  remarks?: readonly string[];
  /** Set after a comparison with a target. */
  moment?: 'before' | 'after';
}

export function reviewLanes(context: CheckContext, lanes: StrategyName): LaneReview {
  const misread = misreading(context);
  if (misread) return { context, findings: [misread], risks: [], assumptions: [] };
  if (context.assignment.deletes) {
    const findings = joinAlike(DELETION_CHECKS.flatMap((check) => check(context, lanes)));
    return {
      context,
      findings,
      risks: risksOf(context, lanes),
      assumptions: [...context.assignment.assumptions, ...unknownsOf(context)],
    };
  }
  const found = CHECKS.flatMap((check) => check(context, lanes)).map((one) => withoutRefusedFixes(one, context));
  return {
    context,
    findings: joinAlike(withoutContradictions(withFaults(found, providerFaults(context), context), context)),
    risks: risksOf(context, lanes),
    assumptions: [...context.assignment.assumptions, ...unknownsOf(context)],
  };
}

export function reviewPlan(plan: Plan, lanes: LaneReview): Review {
  const hazards = orderHazards(plan, lanes.risks, lanes.context);
  const findings = hazards.length > 0 ? sortFindings([...lanes.findings, ...hazards]) : lanes.findings;
  const isOnPaper = plan.assignment.deletes && hazards.some(({ hazard }) => hazard === 'avoided');
  const assumptions = isOnPaper ? [ON_PAPER, ...lanes.assumptions] : lanes.assumptions;
  return { ...lanes, findings, assumptions, groups: groupFindings(findings) };
}

/** Where an object is once a move is over. Undefined under other lanes. */
export function fateOf(object: KubeObject, context: CheckContext): Fate | undefined {
  const { move } = context.assignment;
  if (!move) return undefined;
  if (move.groups.has(object)) return move.kept.has(object) ? 'kept' : 'moved';
  if (context.copied.has(object.id)) return context.lost().has(object) ? 'moved' : 'kept';
  return context.lost().has(object) ? 'lost' : 'stays';
}

/** `sorted` must have the worst first. */
export function worstByObject(sorted: readonly Finding[]): Map<KubeObject, Finding> {
  return new Map(sorted.toReversed().map((finding) => [finding.object, finding]));
}
