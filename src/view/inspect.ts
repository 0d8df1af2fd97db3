import type { Analysis } from '../core/analysis/analysis';
import { fateOf } from '../core/findings/review';
import type { Link } from '../core/graph/link';
import type { KubeObject } from '../core/kube/object';
import { Matcher } from '../core/order/matching';
import { selectorText } from '../core/order/selector';
import { explainPosition } from '../core/plan/position';
import { groupBy, sortedBy } from '../core/util/collections';
import { counted, plainText, say } from '../core/util/prose';
import { stackShortcuts } from './drops';
import { findingsAbout } from './findings';
import type { Swimlanes } from './swimlanes';
import { placeOf } from './targetView';
import type { CardView, Inspection, MemberPage, Relative, Selection } from './types';

const MEMBERS_PER_PAGE = 50;

export function inspect(swimlanes: Swimlanes, analysis: Analysis, selection: Selection): Inspection | undefined {
  const { plan } = swimlanes;
  const { assignment } = plan;
  const object = assignment.graph.inventory.withId(selection.objectId);
  const card = object && swimlanes.cardOf(object, selection.lane);
  if (!object || !card) return undefined;
  const objects = selection.wholeCard ? swimlanes.objectsOn(card) : [object];
  const subject = objects[0] ?? object;
  const offset = swimlanes.objectsIn(card.lane).indexOf(subject, card.offset);
  const planLane = swimlanes.planLaneOf(card.lane) ?? 0;
  const exclusion = swimlanes.excluded.exclusions.get(subject);
  const findings = findingsAbout(objects, analysis);
  const isOwnership = ({ type }: Link): boolean => type !== 'reference';
  const needs = objects.flatMap((one) => assignment.linksOf(one));
  const neededBy = objects.flatMap((one) => analysis.dependents().get(one) ?? []);
  const { managers } = analysis.review.context;
  const byTool = (some: readonly KubeObject[]): Relative[] =>
    summarise(some.map((to) => ({ to, type: 'reference', evidence: "the tool's labels, or its list of objects" })));
  const { id: objectId, kind, group, name, namespace, file, line } = subject;
  return {
    card,
    count: objects.length,
    ...{ objectId, kind, group, name, namespace, file, line },
    isCutDown: subject.isCutDown ?? false,
    heading: headingOf(swimlanes, card, offset, objects.length),
    fate: analysis.target?.moment === 'after' ? undefined : fateOf(subject, analysis.review.context),
    place: placeOf(subject, analysis),
    findings,
    why: exclusion
      ? [exclusion.reason(), ...(exclusion.remedy && findings.length === 0 ? [exclusion.remedy()] : [])]
      : [...assignment.explain(subject, planLane), explainPosition(plan, planLane, offset)],
    rules: exclusion
      ? []
      : new Matcher(plan.order)
          .rulesFor(subject)
          .map(({ selector, weight }) => ({ text: selectorText(selector), weight })),
    relatives: [
      { title: 'Owned by', items: summarise(needs.filter(isOwnership)) },
      { title: 'Owns', items: summarise(neededBy.filter(isOwnership)) },
      { title: 'Needs', items: summarise(needs.filter((link) => !isOwnership(link))) },
      { title: 'Needed by', items: summarise(neededBy.filter((link) => !isOwnership(link))) },
      { title: 'Applied by', items: byTool(objects.flatMap((one) => managers.applying(one))) },
      { title: 'Applies', items: byTool(objects.flatMap((one) => managers.byManager().get(one) ?? [])) },
    ].filter(({ items }) => items.length > 0),
    shortcuts: objects.length === 1 ? stackShortcuts(swimlanes, card.lane, offset) : [],
  };
}

function headingOf(swimlanes: Swimlanes, card: CardView, offset: number, count: number): string {
  if (card.step === undefined) return swimlanes.excluded.name;
  const step = card.step + offset - card.offset;
  const total = swimlanes.plan.lanes.reduce((sum, lane) => sum + lane.length, 0);
  return plainText(count > 1 ? say`Steps ${step}–${card.lastStep ?? step} of ${total}` : say`Step ${step} of ${total}`);
}

/** One entry for each kind. */
function summarise(links: readonly Link[]): Relative[] {
  const distinct = sortedBy(new Map(links.toReversed().map((link) => [link.to, link])).values(), ({ to }) => to.id);
  return Array.from(groupBy(distinct, ({ to }) => to.groupKind).values(), ([{ to, type, evidence }, ...more]) => ({
    objectId: to.id,
    label: more.length > 0 ? `${to.kind} ×${plainText(say`${more.length + 1}`)}` : `${to.kind} ${to.name}`,
    evidence: `${type === 'soft' || type === 'predicted' ? `${type}: ` : ''}${evidence}${more.length > 0 ? `, and ${counted(more.length, 'other')}` : ''}`,
  }));
}

export function memberPage(swimlanes: Swimlanes, card: CardView, page: number): MemberPage {
  const start = page * MEMBERS_PER_PAGE;
  const objects = swimlanes.objectsOn(card);
  const offsets = swimlanes.shownOffsets(card.lane);
  const first = offsets?.indexOf(card.offset) ?? 0;
  const differ = (field: 'kind' | 'namespace'): boolean =>
    objects.some((object) => object[field] !== objects[0]?.[field]);
  const [showsKind, showsNamespace] = [differ('kind'), differ('namespace')];
  const labelOf = ({ kind, namespace, name }: KubeObject): string =>
    `${showsKind ? `${kind} ` : ''}${showsNamespace && namespace ? `${namespace}/` : ''}${name}`;
  return {
    members: objects.slice(start, start + MEMBERS_PER_PAGE).map((object, at) => ({
      objectId: object.id,
      label: labelOf(object),
      step: swimlanes.stepAt(card.lane, offsets?.[first + start + at] ?? card.offset + start + at),
    })),
    pages: Math.ceil(objects.length / MEMBERS_PER_PAGE),
  };
}
