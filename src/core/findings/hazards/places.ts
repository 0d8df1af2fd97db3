import type { KubeObject } from '../../kube/object';
import type { Plan } from '../../plan/plan';
import { cached } from '../../util/collections';

/** The step and lane at which each object first appears in a plan. */
export class Positions {
  private readonly steps: Int32Array;
  private readonly lanes: Int32Array;
  private readonly firsts = new Map<readonly KubeObject[], KubeObject | undefined>();

  constructor(plan: Plan) {
    const { length } = plan.assignment.graph.inventory.objects;
    this.steps = new Int32Array(length);
    this.lanes = new Int32Array(length);
    let step = 0;
    for (const [lane, objects] of plan.lanes.entries()) {
      for (const { index } of objects) {
        if (this.steps[index] !== 0) continue;
        this.steps[index] = ++step;
        this.lanes[index] = lane;
      }
    }
  }

  stepOf({ index }: KubeObject): number {
    return this.steps[index] ?? 0;
  }

  laneOf({ index }: KubeObject): number {
    return this.lanes[index] ?? 0;
  }

  earliest(objects: readonly KubeObject[]): KubeObject | undefined {
    return objects.reduce<KubeObject | undefined>((a, b) => (a && this.stepOf(a) <= this.stepOf(b) ? a : b), undefined);
  }

  /** A cached `earliest`, for lists that many objects share. */
  firstOf(objects: readonly KubeObject[]): KubeObject | undefined {
    return objects.length > 1 ? cached(this.firsts, objects, () => this.earliest(objects)) : objects[0];
  }
}

/** `from` comes too early for `to`, in creating or in deleting. */
export interface Misorder {
  from: KubeObject;
  to: KubeObject;
  /** Both are in one lane, whose order the rules decide. */
  isCurable: boolean;
  /** The order avoids it, but the tool will not follow the order. */
  isAvoided: boolean;
}

/** Whether the plan has the hazard, and another order of the rules could remove it. */
export const yieldsToRule = ({ isCurable, isAvoided }: Misorder): boolean => isCurable && !isAvoided;
