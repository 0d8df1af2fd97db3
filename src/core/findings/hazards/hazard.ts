import type { KubeObject } from '../../kube/object';
import type { Plan } from '../../plan/plan';
import { cached, type NonEmpty } from '../../util/collections';
import type { Prose } from '../../util/prose';
import type { Severity } from '../finding';

/** Where each object is first created. */
export class CreationOrder {
  private readonly steps: Int32Array;
  private readonly lanes: Int32Array;
  private readonly firsts = new Map<readonly KubeObject[], KubeObject>();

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

  /** A great many objects can ask about the same list. */
  firstOf(objects: readonly KubeObject[]): KubeObject | undefined {
    if (objects.length === 0) return undefined;
    return cached(this.firsts, objects, () => objects.reduce((a, b) => (this.stepOf(b) < this.stepOf(a) ? b : a)));
  }
}

/** A need that goes wrong if `from` is created before `to`. Whether it is depends on the order. */
export interface OrderRisk {
  from: KubeObject;
  to: KubeObject;
  path: string;
  severity: Severity;
  /** A sentence on what goes wrong. */
  outcome: string;
  /** What to do where no rule can help, if the usual advice does not fit. */
  advice?: Prose;
  /** Set where the tool checks both before it creates either, so that they fail in one lane whatever their order. */
  together?: {
    why: Prose;
    advice: Prose;
    /** It checks all lanes before it starts on the first. */
    spansLanes?: true;
  };
  /** It only waits, so it does harm only where the tool waits for its lane in turn. */
  onlyAcrossLanes?: boolean;
  /** `to` has to be ready as well, so sorting it first cures nothing. */
  needsWait?: true;
}

/** What goes wrong in one plan for want of a wait. The sentences are made only for those that are shown. */
export interface Judgement {
  severity: Severity;
  cause: string;
  /** What is needed comes first. */
  related: NonEmpty<KubeObject>;
  title: Prose;
  message(): Prose;
  advice(): Prose;
}

/** A need for something to be ready. The order may decide whether it comes true, but no rule is offered as its cure. */
export interface WaitRisk {
  from: KubeObject;
  judge(places: CreationOrder): Judgement | undefined;
}

export type Risk = OrderRisk | WaitRisk;

export interface Hazard extends OrderRisk {
  /** Both are in one lane, whose order the rules decide. */
  isCurable: boolean;
  /** The order avoids it, but the tool will not follow the order. */
  isAvoided: boolean;
}

/** The order risks that come true in this plan. */
export function hazardsIn(plan: Plan, risks: readonly Risk[]): Hazard[] {
  if (risks.length === 0) return [];
  const places = new CreationOrder(plan);
  const { lanes, move } = plan.assignment;
  return risks.flatMap((risk): Hazard[] => {
    if ('judge' in risk) return [];
    const lane = places.laneOf(risk.from);
    const isSameLane = lane === places.laneOf(risk.to);
    const isEarly = places.stepOf(risk.from) < places.stepOf(risk.to);
    const together = isSameLane || risk.together?.spansLanes ? risk.together : undefined;
    if (!together && (isSameLane ? risk.onlyAcrossLanes || !(isEarly || move) : !isEarly)) return [];
    return [
      {
        ...risk,
        together,
        isCurable: isSameLane && !together && !risk.needsWait && !lanes[lane]?.fixed,
        isAvoided: !isEarly && !together,
      },
    ];
  });
}
