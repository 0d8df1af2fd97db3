import type { Code, Finding, Fix, Severity } from '../findings/finding';
import { type Fate, fateOf, type Review } from '../findings/review';
import { type Verdict, verdictOf } from '../findings/verdict';
import type { Assumption } from '../lanes/assignment';
import type { Problem } from '../manifest/object';
import { plainText } from '../manifest/prose';
import type { SkippedFile } from '../manifest/read';
import type { Plan } from '../plan/plan';

export interface ReportedFinding {
  code: Code;
  severity: Severity;
  object: string;
  related: string[];
  message: string;
  /** The best fix's commands or rule, or else advice. Empty if there is neither. */
  fix: string;
  fixes: { summary: string; commands: string[]; caveats: string[] }[];
  /** Equal for findings that are one problem. */
  cause: string;
}

/** What `-o json` prints. Programs rely on it: add fields, never change one. */
export interface Report {
  verdict: Pick<Verdict, 'status' | 'summary'>;
  lanes: { name: string; objects: { id: string; weight: number; keptInSource: boolean }[] }[];
  notMoved: { id: string; reason: string; fate?: Fate }[];
  findings: ReportedFinding[];
  assumptions: string[];
  problems: Problem[];
  skippedFiles: SkippedFile[];
}

export interface Situation {
  plan: Plan;
  review: Review;
  problems: Problem[];
  skippedFiles: SkippedFile[];
}

export function assumptionText({ text, command }: Assumption): string {
  return command ? `${plainText(text)} To settle it, load the output of:\n${command}` : plainText(text);
}

function fixText({ summary, commands }: Fix): string {
  return commands.length > 0 ? commands.join('\n') : plainText(summary);
}

function reported(finding: Finding): ReportedFinding {
  const { code, severity, object, absentId, related, message, advice = [], cause } = finding;
  const fixes = finding.fixes?.([object]) ?? [];
  return {
    code,
    severity,
    object: absentId ?? object.id,
    related: related.map(({ id }) => id),
    message: plainText(message),
    fix: fixes[0] ? fixText(fixes[0]) : plainText(advice),
    fixes: fixes.map(({ summary, commands, caveats }) => ({
      summary: plainText(summary),
      commands,
      caveats: caveats.map(plainText),
    })),
    cause,
  };
}

export function reportOf({ plan, review, problems, skippedFiles }: Situation): Report {
  const { lanes, excluded, move } = plan.assignment;
  const { status, summary } = verdictOf(review, problems.length);
  return {
    verdict: { status, summary },
    lanes: lanes.map(({ name }, index) => ({
      name,
      objects: (plan.lanes[index] ?? []).map((object) => ({
        id: object.id,
        weight: plan.weightOf(object),
        keptInSource: move?.kept.has(object) ?? false,
      })),
    })),
    notMoved: excluded.map(({ object, reason }) => ({
      id: object.id,
      reason: plainText(reason()),
      ...(move && { fate: fateOf(object, review.context) }),
    })),
    findings: review.findings.map(reported),
    assumptions: review.assumptions.map(assumptionText),
    problems,
    skippedFiles,
  };
}
