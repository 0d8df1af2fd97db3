// Findings on standard error, for the commands whose result is something else.
import { type Finding, groupFindings, objectsOf } from '../core';
import { counted, plainText } from '../core/util/prose';
import { tell } from './output';

const MAX_LINES = 50;

export function tellFindings(findings: readonly Finding[]): void {
  for (const group of groupFindings(findings)) {
    const [{ severity, code, message }] = group;
    const others = objectsOf(group).length - 1;
    tell(
      `${severity} ${code}: ${plainText(message)}${others > 0 ? ` The same goes for ${counted(others, 'other object')}.` : ''}`,
    );
  }
}

/** Lists the errors under their titles, and says whether there were any. */
export function tellRefusals(findings: readonly Finding[]): boolean {
  const groups = groupFindings(findings.filter(({ severity }) => severity === 'error'));
  for (const group of groups) {
    const [{ title, code }] = group;
    // Every missing kind is something to install.
    const shown = code === 'target-kind' ? group : group.slice(0, MAX_LINES);
    tell(`error: ${plainText(title)}:`);
    for (const { message } of shown) tell(`  ${plainText(message)}`);
    if (shown.length < group.length) tell(`  and ${group.length - shown.length} more`);
  }
  if (groups.length > 0) tell('Nothing was written.');
  return groups.length > 0;
}
