import { reportOf } from '../export/report';
import { type Verdict, verdictOf } from '../findings/verdict';
import { printableData } from '../util/prose';
import { documentText } from '../workspace/document';
import { toSnapshot } from '../workspace/snapshot';
import type { Analysis } from './analysis';
import { render } from './exports';
import { findingsTable } from './findingsTable';
import { planTable } from './planTable';
import { workspaceOf } from './sharing';

const asJson = (analysis: Analysis): string => `${printableData(JSON.stringify(reportOf(analysis), null, 2))}\n`;

/** What `plan` prints. For HTML, pass the text of moveorder.html as `page`, and the plan is put inside it. */
export function printPlan(analysis: Analysis, output: 'table' | 'json' | 'markdown' | { page: string }): string {
  if (typeof output === 'object') return toSnapshot(output.page, documentText(workspaceOf(analysis, true)));
  if (output === 'markdown') return render('runbook', analysis).text();
  return output === 'json' ? asJson(analysis) : planTable(analysis) + findingsTable(analysis);
}

/** What `check` and `verify` print, and the verdict that decides their exit code. */
export function checkPlan(analysis: Analysis, output: 'table' | 'json'): { status: Verdict['status']; text: string } {
  const { status } = verdictOf(analysis.review, analysis.input.problems.length);
  return { status, text: output === 'json' ? asJson(analysis) : findingsTable(analysis) };
}
