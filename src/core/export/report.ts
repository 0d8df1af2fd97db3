import type { Assumption } from '../lanes/assignment';
import type { Problem } from '../manifest/object';
import { plainText } from '../manifest/prose';
import type { SkippedFile } from '../manifest/read';
import type { Plan } from '../plan/plan';

/** What `moveorder plan -o json` prints. Programs rely on it: add fields, never change one. */
export interface Report {
  lanes: { name: string; objects: { id: string; weight: number; keptInSource: boolean }[] }[];
  notMoved: { id: string; reason: string }[];
  assumptions: string[];
  problems: Problem[];
  skippedFiles: SkippedFile[];
}

export interface Situation {
  plan: Plan;
  assumptions: readonly Assumption[];
  problems: Problem[];
  skippedFiles: SkippedFile[];
}

export function reportOf({ plan, assumptions, problems, skippedFiles }: Situation): Report {
  const { lanes, excluded, move } = plan.assignment;
  return {
    lanes: lanes.map(({ name }, index) => ({
      name,
      objects: (plan.lanes[index] ?? []).map((object) => ({
        id: object.id,
        weight: plan.weightOf(object),
        keptInSource: move?.kept.has(object) ?? false,
      })),
    })),
    notMoved: excluded.map(({ object, reason }) => ({ id: object.id, reason: plainText(reason()) })),
    assumptions: assumptions.map(({ text }) => plainText(text)),
    problems,
    skippedFiles,
  };
}
