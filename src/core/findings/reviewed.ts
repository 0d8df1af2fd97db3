import type { SkippedFile } from '../input/read';
import type { Problem } from '../kube/object';
import type { Plan } from '../plan/plan';
import type { Review } from './review';

/** A plan with its findings, and what could not be read on the way to it. */
export interface Reviewed {
  plan: Plan;
  review: Review;
  input: { problems: Problem[]; skippedFiles: SkippedFile[] };
}
