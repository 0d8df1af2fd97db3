import { groupBy } from '../util/collections';
import type { SkippedFile } from './read';

const LISTED_FILES = 100;

export interface SkippedGroup {
  reason: string;
  /** The first few. */
  files: string[];
  count: number;
}

/** The files for each reason. The rarest reason is first, so that a hundred READMEs do not hide it. */
export function groupSkipped(skipped: readonly SkippedFile[]): SkippedGroup[] {
  return Array.from(
    groupBy(skipped, ({ reason }) => reason),
    ([reason, own]) => ({
      reason,
      files: own.slice(0, LISTED_FILES).map(({ file }) => file),
      count: own.length,
    }),
  ).sort((a, b) => a.count - b.count);
}
