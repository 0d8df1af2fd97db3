import { groupBy } from '../util/collections';
import type { SkippedFile } from './read';

const LISTED_FILES = 100;

export interface SkippedGroup {
  reason: string;
  /** Only the first few. */
  files: string[];
  count: number;
}

/** The rarest reason comes first, so that a hundred READMEs do not hide it. */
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
