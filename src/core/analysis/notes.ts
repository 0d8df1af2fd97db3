// Lines that the commands print on standard error, beside their result.

import type { Mutation } from '../findings/afterMutators';
import type { Finding } from '../findings/finding';
import { groupFindings, objectsOf } from '../findings/groups';
import { groupSkipped } from '../input/skipped';
import type { Transform } from '../mutate/transform';
import { only } from '../util/collections';
import { counted, formatNumber, plainText } from '../util/prose';
import type { Input } from './input';

const LISTED_FINDINGS = 50;
const LISTED_FILES = 3;

const findingLines = (findings: readonly Finding[]): string[] =>
  groupFindings(findings).map((group) => {
    const [{ severity, code, message }] = group;
    const others = objectsOf(group).length - 1;
    return `${severity} ${code}: ${plainText(message)}${others > 0 ? ` The same goes for ${counted(others, 'other object')}.` : ''}`;
  });

/** What went wrong with the mutators: the step that failed, and what their result breaks. */
export function troubleLines({ failure, findings }: Mutation): string[] {
  const details = failure?.detail ? failure.detail.split('\n').map((line) => `  ${line}`) : [];
  return [...(failure ? [`error: ${failure.message}`] : []), ...details, ...findingLines(findings)];
}

export const tallyLines = (transforms: readonly Transform[], { changes }: Mutation): string[] =>
  transforms.map(({ label }, at) => `${label}: ${counted(changes[at] ?? 0, 'object')} changed.`);

export const refusalLines = (findings: readonly Finding[]): string[] =>
  groupFindings(findings).flatMap((group) => [
    `error: ${plainText(group[0].title)}:`,
    ...group.slice(0, LISTED_FINDINGS).map(({ message }) => `  ${plainText(message)}`),
    ...(group.length > LISTED_FINDINGS ? [`  and ${group.length - LISTED_FINDINGS} more`] : []),
  ]);

/** One line for each reason that files were skipped. `-o json` lists every file. */
export function skippedLines({ skippedFiles }: Input): string[] {
  const lines = groupSkipped(skippedFiles).map(({ reason, files, count }) => {
    const more = count > LISTED_FILES ? ` and ${formatNumber(count - LISTED_FILES)} more` : '';
    return `${files.slice(0, LISTED_FILES).join(', ')}${more}: ${reason}`;
  });
  if (lines.length === 0) return [];
  const head = `Skipped ${counted(skippedFiles.length, 'file')}.`;
  const single = only(lines);
  return single ? [`${head} ${single}`] : [head, ...lines.map((one) => `  ${one}`)];
}
