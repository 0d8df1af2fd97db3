import { tell } from '../output';

/** A reason to write nothing. Without lines it does not apply. */
export interface Objection {
  title: string;
  lines: readonly string[];
  /** Lists every line, however many. */
  isWhole?: true;
}

const MAX_LINES = 50;

/** Says whether there were any. */
export function tellObjections(objections: readonly Objection[]): boolean {
  const raised = objections.filter(({ lines }) => lines.length > 0);
  for (const { title, lines, isWhole } of raised) {
    const shown = isWhole ? lines : lines.slice(0, MAX_LINES);
    tell(`error: ${title}:`);
    for (const line of shown) tell(`  ${line}`);
    if (shown.length < lines.length) tell(`  and ${lines.length - shown.length} more`);
  }
  if (raised.length > 0) tell('Nothing was written.');
  return raised.length > 0;
}
