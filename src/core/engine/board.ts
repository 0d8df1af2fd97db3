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

/** A plan folded into cards. Every object is on one, once for each lane that it is in. */
export class Board {
  readonly plan: Plan;
  readonly excluded: ExcludedLane;
  readonly lanes: LaneView[] = [];
  private readonly worst: ReadonlyMap<KubeObject, Finding>;
  private readonly results: ReadonlyMap<KubeObject, KubeObject> | undefined;
  private readonly lost: ReadonlySet<KubeObject>;
  private readonly unfolded: ReadonlySet<string>;
  private readonly byId = lazy(() => new Map(this.lanes.flatMap(({ cards }) => cards.map((card) => [card.id, card]))));
  private readonly byObject = lazy(() => {
    const cards = new Array<CardView | undefined>(this.plan.assignment.graph.inventory.objects.length);
    for (const card of this.byId().values()) for (const { index } of this.objectsOn(card)) cards[index] ??= card;
    return cards;
  });

  constructor({ plan, excluded, review, mutation }: Stage, unfolded: readonly string[]) {
    this.results = mutation?.results;
    this.worst = worstByObject(review.findings);
    this.lost = review.context.lost();
    this.plan = plan;
    this.excluded = excluded;
    this.unfolded = new Set(unfolded);
    let step = 1;
    for (const { name, members } of plan.assignment.lanes) {
      this.addLane(name, step);
      step += members.length;
    }
    if (excluded.objects.length > 0) this.addLane(excluded.name, undefined);
  }

  objectsIn(lane: number): Sequence {
    return this.plan.lanes[lane] ?? this.excluded.objects;
  }

  objectsOn({ lane, offset, count }: CardView): Sequence {
    return this.objectsIn(lane).slice(offset, offset + count);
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

  private worstAmong(objects: Sequence): CardView['finding'] {
    const findings = this.worst.size > 0 ? objects.flatMap((object) => this.worst.get(object) ?? []) : [];
    const [worst] = SEVERITIES.flatMap((severity) => findings.find((one) => one.severity === severity) ?? []);
    return worst && { severity: worst.severity, label: CODES[worst.code] };
  }

  private addLane(name: string, firstStep: number | undefined): void {
    const lane = this.lanes.length;
    const objects = this.objectsIn(lane);
    const stacks = this.stacksIn(lane);
    const shown = stacks.slice(0, MAX_STACKS_PER_LANE);
    const byKind = groupBy(shown, ({ head }) => head.kind);
    const kept = this.plan.assignment.move?.kept;

    const cardsOf = (stack: Stack, type?: 'more'): CardView[] => {
      const { head } = stack;
      const exclusion = this.excluded.exclusions.get(head);
      const weight = exclusion ? 0 : this.plan.weightOf(head);
      const selector = selectorAt(this.plan.order, weight);
      const foldKey = `${name}|${head.groupKind}|${exclusion?.label ?? ''}`;
      const namesakes = exclusion ? [] : (byKind.get(head.kind) ?? []);
      const qualifier = namesakes.some((other) => other.head.group !== head.group)
        ? head.group || 'core'
        : namesakes.length > 1 && selector?.kind
          ? selector.name === undefined
            ? describeSelector(selector).detail
            : 'pinned by name'
          : undefined;
      const card = (cardType: CardView['type'], offset: number, count: number): CardView => {
        const members = objects.slice(offset, offset + count);
        const first = members[0] ?? head;
        return {
          id: `${name}|${first.id}`,
          type: cardType,
          lane,
          offset,
          count,
          step: firstStep && firstStep + offset,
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
          kept: kept?.size && !exclusion ? members.filter((member) => kept.has(member)).length : 0,
          lost: exclusion ? members.filter((member) => this.lost.has(member)).length : 0,
          changed: this.results
            ? members.filter((member) => (this.results?.get(member) ?? member) !== member).length
            : 0,
          finding: this.worstAmong(members),
          exclusion: exclusion && { label: exclusion.label, unexpected: exclusion.unexpected },
        };
      };
      const { offset, count } = stack;
      if (type || count === 1) return [card(type ?? 'object', offset, count)];
      if (!this.unfolded.has(foldKey)) return [card('stack', offset, count)];
      const open = Math.min(count, MAX_OPEN_MEMBERS);
      const members = Array.from({ length: open }, (_, at) => card('member', offset + at, 1));
      return open < count ? [...members, card('more', offset + open, count - open)] : members;
    };

    const cards = shown.flatMap((stack) => cardsOf(stack));
    const beyond = stacks[MAX_STACKS_PER_LANE];
    if (beyond) cards.push(...cardsOf({ ...beyond, count: objects.length - beyond.offset }, 'more'));
    this.lanes.push({ name, count: objects.length, isExcluded: firstStep === undefined, cards });
  }
}
