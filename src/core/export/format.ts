import type { TriedFix } from '../findings/change';
import type { Review } from '../findings/review';
import type { Problem } from '../kube/object';
import type { LaneOptions, StrategyName } from '../lanes/options';
import type { OrderFile } from '../order/kindOrder';
import type { Plan } from '../plan/plan';
import type { Printed } from '../target/commands';
import type { TargetReview } from '../target/comparison';
import type { MoveDescription } from '../target/description';
import type { Prose } from '../util/prose';

export interface ExportInput {
  plan: Plan;
  /** The same objects and order in either direction. */
  planFor(deletes: boolean): Plan;
  /** The plan's order, with its lanes if those were chosen. */
  file: OrderFile;
  options: LaneOptions;
  review: Review;
  problems: readonly Problem[];
  tried: readonly TriedFix[];
  move: MoveDescription;
  target: TargetReview | undefined;
  /** Undefined where a new move or restore is not what comes next. */
  start: Printed | undefined;
}

export interface ConsumerPlan {
  plan: Plan;
  lanes: StrategyName;
}

export interface Rendered {
  /** A function, since writing every manifest is slow and a preview does not need it. */
  text(): string;
  /** For text that holds Secret values: its beginning, masked. */
  maskedPreview?: string;
  /** Replaces the format's `consumer`. */
  consumer?: Prose;
  /** What the format cannot express, or expresses differently. */
  losses: Prose[];
  /** What the consumer would do with the loaded objects, where that can differ from the plan. */
  outcome?: ConsumerPlan;
}

export interface ExportFormat {
  title: string;
  fileName: string;
  /** Who reads it, and how. */
  consumer: Prose;
  /** `whole` means that cut-down objects will not do, because the format writes them out. */
  needsObjects?: 'any' | 'whole';
  /** For a consumer that has one order for both directions. */
  deletes?: { tool: string; order: 'reverse' | 'same' };
  /** Why the format cannot express a deletion. */
  ifDeleting?: string;
  render(input: ExportInput): Rendered;
}
