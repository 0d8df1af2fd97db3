import { CODES, type Finding, SEVERITIES } from '../findings/finding';
import { worstByObject } from '../findings/review';
import { groupBy, lazy } from '../manifest/collections';
import type { KubeObject } from '../manifest/object';
import { selectorAt } from '../order/kindOrder';
import type { Sequence } from '../order/pins';
import { describeSelector, keyOf } from '../order/selector';
import type { Plan } from '../plan/plan';
import { type Stack, stacksOf } from '../plan/stacks';
import type { ExcludedLane } from './excludedLane';
import type { Stage } from './stage';
import type { CardView, LaneView } from './types';

const MAX_OPEN_MEMBERS = 50;
/** A tie-break that interleaves kinds can make a stack of every object. */
const MAX_STACKS_PER_LANE = 300;

/** A stack, as far as the filter shows it. `from` and `shown` count shown objects only. */
interface ShownStack extends Stack {
  from: number;
  shown: number;
}

/** Narrows a board to some objects, and says where open stacks have to be open. */
export interface Focus {
  shown?: ReadonlySet<KubeObject>;
  openAt?: KubeObject;
}

/** A plan folded into cards. Every object that the filter shows is on one, once for each lane that it is in. */
export class Board {
  readonly plan: Plan;
  readonly excluded: ExcludedLane;
  readonly lanes: LaneView[] = [];
  private readonly worst: ReadonlyMap<KubeObject, Finding>;
  private readonly results: ReadonlyMap<KubeObject, KubeObject> | undefined;
  private readonly lost: ReadonlySet<KubeObject>;
  private readonly unfolded: ReadonlySet<string>;
  private readonly focus: Focus;
  private readonly firstSteps: number[] = [];
  private readonly offsets: (number[] | undefined)[] = [];
  private readonly byId = lazy(() => new Map(this.lanes.flatMap(({ cards }) => cards.map((card) => [card.id, card]))));
  private readonly byObject = lazy(() => {
    const cards = new Array<CardView | undefined>(this.plan.assignment.graph.inventory.objects.length);
    for (const card of this.byId().values()) for (const { index } of this.objectsOn(card)) cards[index] ??= card;
    return cards;
  });

  constructor({ plan, excluded, review, mutation }: Stage, unfolded: readonly string[], focus: Focus = {}) {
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

  private shownStacksIn(lane: number): ShownStack[] {
    const offsets = this.offsets[lane];
    const stacks: ShownStack[] = [];
    let next = 0;
    for (const { head, offset, count } of this.stacksIn(lane)) {
      const from = next;
      if (offsets) while ((offsets[next] ?? Number.POSITIVE_INFINITY) < offset + count) next++;
      else next += count;
      if (next > from) stacks.push({ head, offset, count, from, shown: next - from });
    }
    return stacks;
  }

  private addLane(name: string): void {
    const lane = this.lanes.length;
    const objects = this.objectsIn(lane);
    const offsets = this.focus.shown && [...objects.keys()].filter((at) => objects[at] && this.shows(objects[at]));
    this.offsets.push(offsets);
    const total = (offsets ?? objects).length;
    const offsetOf = (shownIndex: number): number => offsets?.[shownIndex] ?? shownIndex;
    const stacks = this.shownStacksIn(lane);
    const drawn = stacks.slice(0, MAX_STACKS_PER_LANE);
    const byKind = groupBy(drawn, ({ head }) => head.kind);
    const kept = this.plan.assignment.move?.kept;

    const cardsOf = (stack: ShownStack, type?: 'more'): CardView[] => {
      const { head } = stack;
      const exclusion = this.excluded.exclusions.get(head);
      const weight = exclusion ? 0 : this.plan.weightOf(head);
      const selector = selectorAt(this.plan.order, weight);
      const foldKey = this.foldKeyOf(head, name);
      const namesakes = exclusion ? [] : (byKind.get(head.kind) ?? []);
      const qualifier = namesakes.some((other) => other.head.group !== head.group)
        ? head.group || 'core'
        : namesakes.length > 1 && selector?.kind
          ? selector.name === undefined
            ? describeSelector(selector).detail
            : 'pinned by name'
          : undefined;
      const card = (cardType: CardView['type'], at: number, count: number): CardView => {
        const [offset, last] = [offsetOf(stack.from + at), offsetOf(stack.from + at + count - 1)];
        const start = at === 0 ? stack.offset : offset;
        const end = at + count === stack.shown ? stack.offset + stack.count : last + 1;
        const members = this.objectsOn({ lane, start, end });
        const first = members[0] ?? head;
        return {
          id: `${name}|${first.id}`,
          type: cardType,
          lane,
          offset,
          count,
          start,
          end,
          step: this.stepAt(lane, offset),
          lastStep: this.stepAt(lane, last),
          objectId: first.id,
          kind: first.kind,
          group: first.group,
          names: members
            .slice(0, 4)
            .map((member) => member.name)
            .join(', '),
          weight,
          rule: selector && keyOf(selector),
          qualifier: qualifier || undefined,
          foldKey,
          stackOffset: stack.offset,
          hasFoldButton: cardType === 'stack' || (cardType === 'member' && at % MAX_OPEN_MEMBERS === 0),
          kept: kept?.size && !exclusion ? members.filter((member) => kept.has(member)).length : 0,
          lost: exclusion ? members.filter((member) => this.lost.has(member)).length : 0,
          changed: this.results
            ? members.filter((member) => (this.results?.get(member) ?? member) !== member).length
            : 0,
          finding: this.worstAmong(members),
          exclusion: exclusion && { label: exclusion.label, unexpected: exclusion.unexpected },
        };
      };
      const { shown } = stack;
      if (type || shown === 1) return [card(type ?? 'object', 0, shown)];
      if (!this.unfolded.has(foldKey)) return [card('stack', 0, shown)];
      const { openAt } = this.focus;
      const wanted = openAt
        ? this.objectsOn({ lane, start: stack.offset, end: stack.offset + stack.count }).indexOf(openAt)
        : 0;
      const first = Math.max(0, wanted - (wanted % MAX_OPEN_MEMBERS));
      const after = Math.min(shown, first + MAX_OPEN_MEMBERS);
      return [
        ...(first > 0 ? [card('more', 0, first)] : []),
        ...Array.from({ length: after - first }, (_, at) => card('member', first + at, 1)),
        ...(after < shown ? [card('more', after, shown - after)] : []),
      ];
    };

    const cards = drawn.flatMap((stack) => cardsOf(stack));
    const beyond = stacks[MAX_STACKS_PER_LANE];
    if (beyond) {
      cards.push(...cardsOf({ ...beyond, count: objects.length - beyond.offset, shown: total - beyond.from }, 'more'));
    }
    const isExcluded = this.firstSteps[lane] === undefined;
    this.lanes.push({ name, count: objects.length, hidden: objects.length - total, isExcluded, cards });
  }
}
