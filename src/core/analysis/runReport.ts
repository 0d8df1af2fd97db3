// What a live run prints, as text and as data for `-o json`.

import { reportedFinding } from '../export/report';
import type { Finding } from '../findings/finding';
import type { ReportedFinding } from '../library/api';
import { describeIntent } from '../transfer/describe';
import type { ItemState } from '../transfer/items';
import type { Round } from '../transfer/round';
import type { Analysis } from './analysis';
import { problemsText } from './findingsTable';
import { planTable } from './planTable';

interface RunDescription {
  summary: string[];
  objects: { id: string; group: number; state: ItemState; keptInSource: boolean }[];
  /** Every object in order, for a dry run. */
  table(): string;
}

/** What a run is about to do, once its checks have passed. */
export function describeRun(analysis: Analysis, round: Round): RunDescription {
  return {
    summary: describeIntent(round),
    objects: round.items.map(({ source: { id }, state, fate, lane }) => ({
      id,
      group: lane + 1,
      state,
      keptInSource: fate === 'kept',
    })),
    table: () => planTable(analysis, 'These go in this order.'),
  };
}

export function reportFindings(findings: readonly Finding[]): { text: string; data: ReportedFinding[] } {
  // A run ends by printing its own resume and rollback commands, which name the user's files.
  const shown = findings.map((one) => (one.code === 'half-moved' ? { ...one, fixes: undefined } : one));
  return { text: problemsText(shown), data: shown.map(reportedFinding) };
}
