import type { KubeObject } from '../../kube/object';
import type { Assignment } from '../../lanes/assignment';
import { rulesFor } from '../../order/deletion';
import { sameRules } from '../../order/kindOrder';
import { orderOfPreset } from '../../order/presets';
import { arrange, type Plan } from '../../plan/plan';
import { cached } from '../../util/collections';
import { Positions } from '../hazards/places';
import { removerOf } from './removers';

const STOCK = new WeakMap<Assignment, Timeline>();

/** Says which of two deletions comes first in a plan, and whether the tool waits in between. */
export class Timeline extends Positions {
  private readonly plan: Plan;

  constructor(plan: Plan) {
    super(plan);
    this.plan = plan;
  }

  /** The same lanes in the tool's own order. */
  stock(): Timeline {
    const { assignment, order } = this.plan;
    return cached(STOCK, assignment, () => {
      const rules = rulesFor(orderOfPreset(assignment.tool ?? 'flux'), true);
      return sameRules(rules, order) && rules.reversesTies === order.reversesTies
        ? this
        : new Timeline(arrange(assignment, rules));
    });
  }

  /** Whether the tool waits until `earlier` is gone before it deletes `later`. */
  awaits(later: KubeObject, earlier: KubeObject): boolean {
    const { assignment } = this.plan;
    if (assignment.awaits) return later !== earlier && assignment.awaits(later, earlier);
    return this.laneOf(earlier) < this.laneOf(later) && removerOf(assignment.tool).waitsForLanes;
  }

  /** Whether the tool sends the deletion of `earlier` first, with or without waiting. */
  precedes(earlier: KubeObject, later: KubeObject): boolean {
    const { assignment } = this.plan;
    if (assignment.awaits) return this.awaits(later, earlier);
    const lane = this.laneOf(earlier);
    if (lane !== this.laneOf(later)) return lane < this.laneOf(later);
    return !assignment.lanes[lane]?.isConcurrent && this.stepOf(earlier) < this.stepOf(later);
  }

  /** Whether the rules decide which of the two goes first. */
  areSorted(a: KubeObject, b: KubeObject): boolean {
    const { lanes, awaits } = this.plan.assignment;
    const lane = lanes[this.laneOf(a)];
    return a !== b && !awaits && this.laneOf(a) === this.laneOf(b) && !lane?.isConcurrent && !lane?.fixed;
  }

  /** Where the tool has no order inside a lane, an edit of the rules must not change the answer. */
  override earliest(objects: readonly KubeObject[]): KubeObject | undefined {
    return objects.reduce<KubeObject | undefined>((a, b) => (a && !this.comesBefore(b, a) ? a : b), undefined);
  }

  private comesBefore(a: KubeObject, b: KubeObject): boolean {
    return this.laneOf(a) === this.laneOf(b)
      ? this.areSorted(a, b) && this.stepOf(a) < this.stepOf(b)
      : this.laneOf(a) < this.laneOf(b);
  }

  /** The first taker whose deletion waits for none of the starters. */
  firstUnheld(takers: readonly KubeObject[], starters: readonly KubeObject[]): KubeObject | undefined {
    const isUnheld = (taker: KubeObject): boolean => !starters.some((one) => this.awaits(taker, one));
    // If the tool waits for whole lanes, whatever delays the first taker delays them all.
    if (this.plan.assignment.awaits) return this.earliest(takers.filter(isUnheld));
    const first = this.firstOf(takers);
    return first && isUnheld(first) ? first : undefined;
  }
}
