import type { Analysis } from '../core/analysis/analysis';
import type { Code, Finding } from '../core/findings/finding';
import { type FindingGroup, fixesOf, objectsOf } from '../core/findings/groups';
import { describeCure } from '../core/findings/hazards/describeCure';
import { suggestOrder } from '../core/findings/hazards/suggest';
import { reviewPlan } from '../core/findings/review';
import { BLOCKERS, LEFT_BEHIND } from '../core/findings/verdict';
import type { KubeObject } from '../core/kube/object';
import { displaced } from '../core/plan/displaced';
import { sequenceOf } from '../core/plan/plan';
import { counted, type Prose, say } from '../core/util/prose';
import { EdgeSet, edgeViewOf } from './edges';
import type { Swimlanes } from './swimlanes';
import type { Chain, EdgeView, FindingPage, FindingView, PlanView, ProblemPlace, Suggestion } from './types';

const GROUPS_PER_PAGE = 25;
const LISTED_OBJECTS = 30;
/** How many edges of findings are always drawn. More would hide the plan. */
const STANDING_EDGES = 12;

export function headlineOf(group: FindingGroup): Prose {
  const count = objectsOf(group).length;
  return count > 1 ? say`${group[0].title} (${counted(count, 'object')})` : group[0].title;
}

function viewOf(group: FindingGroup): FindingView {
  const [lead] = group;
  const objects = objectsOf(group);
  const fixes = fixesOf(group);
  // One example for each code in the group.
  const samples = new Map(group.toReversed().map((finding) => [finding.code, finding]));
  return {
    cause: lead.cause,
    code: lead.code,
    severity: lead.severity,
    title: lead.title,
    messages: group.filter((finding) => samples.get(finding.code) === finding).map(({ message }) => message),
    count: objects.length,
    objects: objects.slice(0, LISTED_OBJECTS).map(({ id, kind, name }) => ({ id, label: `${kind} ${name}` })),
    fixes,
    advice: fixes.length > 0 ? undefined : lead.advice,
    inferred: lead.inferred,
  };
}

export function findingPage({ review: { groups } }: Analysis, page: number): FindingPage {
  const pages = Math.ceil(groups.length / GROUPS_PER_PAGE);
  const start = Math.max(0, Math.min(page, pages - 1)) * GROUPS_PER_PAGE;
  return { findings: groups.slice(start, start + GROUPS_PER_PAGE).map(viewOf), pages };
}

export function firstProblems({ review: { groups } }: Analysis): PlanView['firstProblems'] {
  const first = (isWanted: (group: FindingGroup) => boolean): ProblemPlace | undefined => {
    const at = groups.findIndex(isWanted);
    const cause = groups[at]?.[0].cause;
    return cause === undefined ? undefined : { cause, page: Math.floor(at / GROUPS_PER_PAGE) };
  };
  const withError = (isWanted: (code: Code) => boolean): ProblemPlace | undefined =>
    first((group) => group.some(({ severity, code }) => severity === 'error' && isWanted(code)));
  return {
    lost: withError((code) => code === 'garbage-collected'),
    leftBehind: withError((code) => code !== 'garbage-collected' && LEFT_BEHIND.includes(code)),
    blockers: withError((code) => BLOCKERS.includes(code)),
    otherErrors: first(
      ([{ severity, code }]) => severity === 'error' && !BLOCKERS.includes(code) && !LEFT_BEHIND.includes(code),
    ),
    warnings: first(([{ severity }]) => severity === 'warning'),
  };
}

/** The problems that these objects have, each with only their own findings. */
export function findingsAbout(objects: readonly KubeObject[], { review: { groups } }: Analysis): FindingView[] {
  const wanted = new Set(objects);
  const own: FindingView[] = [];
  for (const group of groups) {
    const [first, ...more] = group.filter(({ object }) => wanted.has(object));
    if (first && own.push(viewOf([first, ...more])) === GROUPS_PER_PAGE) break;
  }
  return own;
}

function edgesFor(findings: readonly Finding[], swimlanes: Swimlanes): EdgeView[] {
  const edges = new EdgeSet();
  for (const { chain, severity } of findings) {
    for (const [from, to] of chain) edges.add(swimlanes.cardOf(from), swimlanes.cardOf(to), severity);
  }
  return edges.all().map(edgeViewOf);
}

export function standingEdges({ review }: Analysis, swimlanes: Swimlanes): EdgeView[] {
  const leads = review.groups
    .map(([lead]) => lead)
    .filter(({ severity, chain }) => severity !== 'note' && chain.length > 0);
  return edgesFor(leads.slice(0, STANDING_EDGES), swimlanes).slice(0, STANDING_EDGES);
}

/** The cards and edges of one problem, its own objects first. */
export function chainOf(cause: string, { review }: Analysis, swimlanes: Swimlanes): Chain | undefined {
  const group = review.groups.find(([lead]) => lead.cause === cause);
  if (!group) return undefined;
  const objects = [...objectsOf(group), ...group.flatMap(({ related }) => related)];
  return {
    cards: [...new Set(objects.flatMap((object) => swimlanes.cardOf(object)?.id ?? []))],
    edges: edgesFor(group, swimlanes),
  };
}

export function suggestionFor({ plan, laneReview, review }: Analysis): Suggestion {
  const cure = suggestOrder(plan, laneReview.risks);
  const hazards = ({ groups }: Analysis['review']): FindingGroup[] =>
    groups.filter(([{ code }]) => code === 'order-hazard');
  const isStillEarly = (group: FindingGroup): boolean => group[0].hazard !== 'avoided';
  const after = hazards(reviewPlan(cure.plan, laneReview)).filter(isStillEarly);
  const remaining = new Set(after.map(([{ cause }]) => cause));
  return {
    order: cure.entries.length > 0 ? cure.plan.order : undefined,
    changes: describeCure(cure, plan.order),
    displaced: displaced(sequenceOf(plan), sequenceOf(cure.plan)).size,
    cured: hazards(review)
      .filter((group) => isStillEarly(group) && !remaining.has(group[0].cause))
      .map(headlineOf),
    remaining: after.map((group) => ({
      headline: headlineOf(group),
      why: group[0].advice ?? say`Every order that was tried trades it for another hazard.`,
    })),
  };
}
