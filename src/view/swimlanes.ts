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
import type { CardView, LaneView } from './types';

/** Narrows a board to some objects, and says where open stacks have to be open. */
export interface SwimlaneFilter {
  shown?: ReadonlySet<KubeObject>;
  openAt?: KubeObject;
}

/** A plan folded into cards. Every object that the filter shows is on one, once for each lane that it is in. */
export class Swimlanes {
  readonly plan: Plan;
  readonly excluded: ExcludedLane;
  readonly lanes: LaneView[] = [];
  private readonly worst: ReadonlyMap<KubeObject, Finding>;
  private readonly results: ReadonlyMap<KubeObject, KubeObject> | undefined;
  private readonly lost: ReadonlySet<KubeObject>;
  private readonly unfolded: ReadonlySet<string>;
  private readonly focus: SwimlaneFilter;
  private readonly firstSteps: number[] = [];
  private readonly offsets: (number[] | undefined)[] = [];
  private readonly byId = lazy(() => new Map(this.lanes.flatMap(({ cards }) => cards.map((card) => [card.id, card]))));
  private readonly byObject = lazy(() => {
    const cards = new Array<CardView | undefined>(this.plan.assignment.graph.inventory.objects.length);
    for (const card of this.byId().values()) for (const { index } of this.objectsOn(card)) cards[index] ??= card;
    return cards;
  });

  constructor({ plan, excluded, review, mutation }: Analysis, unfolded: readonly string[], focus: SwimlaneFilter = {}) {
    this.focus = focus;
    this.results = mutation?.results;
    this.worst = worstByObject(review.findings);
    this.lost = review.context.lost();
    this.plan = plan;
    this.excluded = excluded;
    this.unfolded = new Set(unfolded);
    let step = 1;
    for (const { name, members } of plan.assignment.lanes) {
      this.firstSteps.push(step);
      this.addLane(name);
      step += members.length;
    }
    if (excluded.objects.length > 0) this.addLane(excluded.name);
  }

  objectsIn(lane: number): Sequence {
    return this.plan.lanes[lane] ?? this.excluded.objects;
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
    const first = this.firstSteps[lane];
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
    return named?.cards.find((card) => this.objectsOn(card).includes(object)) ?? this.byObject()[object.index];
  }

  stacksIn(lane: number): Stack[] {
    const { exclusions } = this.excluded;
    return stacksOf(
      this.objectsIn(lane),
      this.plan.lanes[lane] ? this.plan.weightOf : (one) => exclusions.get(one)?.label ?? '',
    );
  }

  worstAmong(objects: Sequence): CardView['finding'] {
    const findings = objects
      .filter((object) => this.worst.has(object))
      .flatMap((object) => this.worst.get(object) ?? []);
    const [worst] = SEVERITIES.flatMap((severity) => findings.find((one) => one.severity === severity) ?? []);
    return worst && { severity: worst.severity, label: CODES[worst.code] };
  }

  private marksOf(members: Sequence, isExcluded: boolean): ReturnType<LaneToFold['marksOf']> {
    const { results, lost } = this;
    const kept = this.plan.assignment.move?.kept;
    return {
      kept: kept?.size && !isExcluded ? members.filter((member) => kept.has(member)).length : 0,
      lost: isExcluded ? members.filter((member) => lost.has(member)).length : 0,
      changed: results ? members.filter((member) => (results.get(member) ?? member) !== member).length : 0,
      finding: this.worstAmong(members),
    };
  }

  private addLane(name: string): void {
    const lane = this.lanes.length;
    const objects = this.objectsIn(lane);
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
    this.lanes.push({ name, count: objects.length, hidden, isExcluded: this.firstSteps[lane] === undefined, cards });
  }
}
