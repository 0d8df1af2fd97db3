import { groupSkipped, type Input } from '../core';
import { only } from '../core/util/collections';
import { counted, formatNumber } from '../core/util/prose';
import { tell } from './output';

const LISTED_FILES = 3;

/** One line for each reason. The JSON has every file. */
export function tellSkipped({ skippedFiles }: Input): void {
  const lines = groupSkipped(skippedFiles).map(({ reason, files, count }) => {
    const more = count > LISTED_FILES ? ` and ${formatNumber(count - LISTED_FILES)} more` : '';
    return `${files.slice(0, LISTED_FILES).join(', ')}${more}: ${reason}`;
  });
  if (lines.length === 0) return;
  const head = `Skipped ${counted(skippedFiles.length, 'file')}.`;
  const single = only(lines);
  for (const line of single ? [`${head} ${single}`] : [head, ...lines.map((one) => `  ${one}`)]) tell(line);
}
