import type { Analysis } from '../core/analysis/analysis';
import type { ExcludedLane } from '../core/analysis/excludedLane';
import { CODES, type Finding, SEVERITIES } from '../core/findings/finding';
import { worstByObject } from '../core/findings/review';
import type { KubeObject } from '../core/kube/object';
import type { Sequence } from '../core/order/pins';
import type { Plan } from '../core/plan/plan';
import { type Stack, stacksOf } from '../core/plan/stacks';
import { lazy } from '../core/util/collections';
import { cardsOf, type LaneToFold } from './laneCards';
import { placesOf } from './targetView';
import type { CardView, LaneView } from './types';

/** `shown` limits the objects. `openAt` is an object that its open stack has to show. */
export interface SwimlaneFilter {
  shown?: ReadonlySet<KubeObject>;
  openAt?: KubeObject;
}

interface LaneSource {
  objects: Sequence;
  /** Undefined for a lane of excluded objects. */
  planned?: { lane: number; firstStep: number };
}

/** A plan folded into cards. Every object that the filter shows is on one, once for each lane that it is in. */
export class Swimlanes {
  readonly analysis: Analysis;
  readonly plan: Plan;
  readonly excluded: ExcludedLane;
  readonly lanes: LaneView[] = [];
  private readonly worst: ReadonlyMap<KubeObject, Finding>;
  private readonly results: ReadonlyMap<KubeObject, KubeObject> | undefined;
  private readonly lost: ReadonlySet<KubeObject>;
  private readonly unfolded: ReadonlySet<string>;
  private readonly focus: SwimlaneFilter;
  private readonly sources: LaneSource[] = [];
  private readonly offsets: (number[] | undefined)[] = [];
  private readonly byId = lazy(() => new Map(this.lanes.flatMap(({ cards }) => cards.map((card) => [card.id, card]))));
  /** Each object's first card, by the object's index. */
  readonly cardsByObject = lazy(() => {
    const cards = new Array<CardView | undefined>(this.plan.assignment.graph.inventory.objects.length);
    for (const card of this.byId().values()) for (const { index } of this.objectsOn(card)) cards[index] ??= card;
    return cards;
  });

  constructor(analysis: Analysis, unfolded: readonly string[], focus: SwimlaneFilter = {}) {
    const { plan, excluded, review, mutation } = analysis;
    this.analysis = analysis;
    this.focus = focus;
    // If the mutators change every object, no card is marked, since the verdict already says so.
    const results = mutation?.results;
    this.results = analysis.planned.every((one) => (results?.get(one) ?? one) !== one) ? undefined : results;
    this.worst = worstByObject(review.findings);
    this.lost = review.context.lost();
    this.plan = plan;
    this.excluded = excluded;
    this.unfolded = new Set(unfolded);
    const atRisk = this.atRiskAmong(review.findings);
    const [first, last] = [true, false].map((side) => excluded.objects.filter((one) => atRisk.has(one) === side));
    if (first?.length) this.addLane(`${excluded.name}, at risk`, { objects: first }, true);
    let firstStep = 1;
    for (const [lane, { name, members }] of plan.assignment.lanes.entries()) {
      this.addLane(name, { objects: plan.lanes[lane] ?? [], planned: { lane, firstStep } });
      firstStep += members.length;
    }
    if (last?.length) this.addLane(excluded.name, { objects: last });
  }

  objectsIn(lane: number): Sequence {
    return this.sources[lane]?.objects ?? [];
  }

  /** A lane's index in the plan. Undefined for a lane of excluded objects. */
  planLaneOf(lane: number): number | undefined {
    return this.sources[lane]?.planned?.lane;
  }

  objectsOn({ lane, start, end }: Pick<CardView, 'lane' | 'start' | 'end'>): Sequence {
    const objects = this.objectsIn(lane).slice(start, end);
    return this.focus.shown ? objects.filter((object) => this.shows(object)) : objects;
  }

  shows(object: KubeObject): boolean {
    return this.focus.shown?.has(object) ?? true;
  }

  /** Where the shown objects are in their lane. Undefined without a filter. */
  shownOffsets(lane: number): readonly number[] | undefined {
    return this.offsets[lane];
  }

  stepAt(lane: number, offset: number): number | undefined {
    const first = this.sources[lane]?.planned?.firstStep;
    return first && first + offset;
  }

  foldKeyOf(object: KubeObject, laneName: string): string {
    return `${laneName}|${object.groupKind}|${this.excluded.exclusions.get(object)?.label ?? ''}`;
  }

  card(id: string): CardView | undefined {
    return this.byId().get(id);
  }

  /** The card that holds the object: in the named lane if it is there, else in its first. */
  cardOf(object: KubeObject, laneName?: string): CardView | undefined {
    const named = laneName === undefined ? undefined : this.lanes.find(({ name }) => name === laneName);
    return named?.cards.find((card) => this.objectsOn(card).includes(object)) ?? this.cardsByObject()[object.index];
  }

  stacksIn(lane: number): Stack[] {
    const { exclusions } = this.excluded;
    return stacksOf(
      this.objectsIn(lane),
      this.planLaneOf(lane) !== undefined ? this.plan.weightOf : (one) => exclusions.get(one)?.label ?? '',
    );
  }

  worstAmong(objects: Sequence): CardView['finding'] {
    const findings = objects
      .filter((object) => this.worst.has(object))
      .flatMap((object) => this.worst.get(object) ?? []);
    const [worst] = SEVERITIES.flatMap((severity) => findings.find((one) => one.severity === severity) ?? []);
    return worst && { severity: worst.severity, label: CODES[worst.code] };
  }

  /** The excluded objects that an error or a warning involves. They get the first lane, so that they are seen. */
  private atRiskAmong(findings: readonly Finding[]): Set<KubeObject> {
    const { exclusions } = this.excluded;
    const atRisk = new Set(this.excluded.objects.filter((object) => exclusions.get(object)?.unexpected));
    for (const { severity, object, chain } of findings) {
      if (severity === 'note') continue;
      atRisk.add(object);
      for (const link of chain) for (const one of link) atRisk.add(one);
    }
    return atRisk;
  }

  private marksOf(members: Sequence, isExcluded: boolean): ReturnType<LaneToFold['marksOf']> {
    const { results, lost } = this;
    const kept = this.plan.assignment.move?.kept;
    return {
      kept: kept?.size && !isExcluded ? members.filter((member) => kept.has(member)).length : 0,
      lost: isExcluded ? members.filter((member) => lost.has(member)).length : 0,
      changed: results ? members.filter((member) => (results.get(member) ?? member) !== member).length : 0,
      places: placesOf(members, this.analysis),
      usualPlace: this.analysis.target?.moment === 'after' ? 'target' : 'source',
      finding: this.worstAmong(members),
    };
  }

  private addLane(name: string, source: LaneSource, isAtRisk = false): void {
    const lane = this.sources.push(source) - 1;
    const { objects, planned } = source;
    const offsets = this.focus.shown && [...objects.keys()].filter((at) => objects[at] && this.shows(objects[at]));
    this.offsets.push(offsets);
    const cards = cardsOf({
      index: lane,
      name,
      plan: this.plan,
      exclusions: this.excluded.exclusions,
      stacks: this.stacksIn(lane),
      offsets,
      unfolded: this.unfolded,
      openAt: this.focus.openAt,
      shownBetween: (start, end) => this.objectsOn({ lane, start, end }),
      stepAt: (offset) => this.stepAt(lane, offset),
      foldKeyOf: (object) => this.foldKeyOf(object, name),
      marksOf: (members, isExcluded) => this.marksOf(members, isExcluded),
    });
    const hidden = objects.length - (offsets ?? objects).length;
    this.lanes.push({ name, count: objects.length, hidden, isExcluded: !planned, isAtRisk, cards });
  }
}
