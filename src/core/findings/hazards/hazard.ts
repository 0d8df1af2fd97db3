import type { KubeObject } from '../../kube/object';
import type { Plan } from '../../plan/plan';
import { cached, type NonEmpty } from '../../util/collections';
import type { Prose } from '../../util/prose';
import type { DeletionHazard, DeletionRisk } from '../deleting/hazard';
import { Timeline } from '../deleting/timeline';
import type { Severity } from '../finding';
import { type Misorder, Positions } from './places';

/** Something goes wrong if `from` is created before `to`. `hazardsIn` says whether a given plan does that. */
export interface OrderRisk {
  from: KubeObject;
  to: KubeObject;
  path: string;
  severity: Severity;
  /** A sentence on what goes wrong. */
  outcome: string;
  /** Replaces the usual advice for when no rule can help. */
  advice?: Prose;
  /** Set if the tool checks both objects before it creates either, so that no order inside a lane helps. */
  dryRunBatch?: {
    why: Prose;
    advice: Prose;
    /** The tool checks all lanes before it starts on the first. */
    spansLanes?: true;
  };
  /** `from` just waits for `to`, which does harm only if the tool waits for the lane of `from`. */
  onlyAcrossLanes?: boolean;
  /** `to` also has to be ready, so sorting it first is not enough. */
  needsWait?: true;
}

/** What goes wrong in one plan because the tool does not wait. Texts are built only when they are shown. */
export interface Judgement {
  severity: Severity;
  cause: string;
  /** The needed object comes first. */
  related: NonEmpty<KubeObject>;
  title: Prose;
  message(): Prose;
  advice(): Prose;
}

/** `from` needs something to be ready. The order may affect that, but no rule is offered as a fix. */
export interface WaitRisk {
  from: KubeObject;
  judge(places: Positions): Judgement | undefined;
}

export type Risk = OrderRisk | WaitRisk | DeletionRisk;

export type Hazard = OrderRisk & Misorder;

export function hazardsIn(plan: Plan, risks: readonly Risk[]): Hazard[] {
  if (risks.length === 0 || plan.assignment.deletes) return [];
  const places = new Positions(plan);
  const { lanes, move } = plan.assignment;
  return risks.flatMap((risk): Hazard[] => {
    if (!('path' in risk)) return [];
    const lane = places.laneOf(risk.from);
    const isSameLane = lane === places.laneOf(risk.to);
    const isEarly = places.stepOf(risk.from) < places.stepOf(risk.to);
    const dryRunBatch = isSameLane || risk.dryRunBatch?.spansLanes ? risk.dryRunBatch : undefined;
    if (!dryRunBatch && (isSameLane ? risk.onlyAcrossLanes || !(isEarly || move) : !isEarly)) return [];
    return [
      {
        ...risk,
        dryRunBatch,
        isCurable: isSameLane && !dryRunBatch && !risk.needsWait && !lanes[lane]?.fixed,
        isAvoided: !isEarly && !dryRunBatch,
      },
    ];
  });
}

const UNSORTED = new WeakMap<readonly Risk[], DeletionHazard[]>();

export function deletionHazardsIn(plan: Plan, risks: readonly Risk[]): DeletionHazard[] {
  const { deletes, lanes } = plan.assignment;
  if (risks.length === 0 || !deletes) return [];
  const judge = (): DeletionHazard[] => {
    const timeline = new Timeline(plan);
    return risks
      .map((risk) => ('hazardIn' in risk ? risk.hazardIn(timeline) : undefined))
      .filter((one) => one !== undefined);
  };
  // If the tool has no order inside a lane, the rules cannot change the result.
  return lanes.every(({ isConcurrent }) => isConcurrent) ? cached(UNSORTED, risks, judge) : judge();
}
