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

/** Lists them under their titles. */
export function tellRefusals(findings: readonly Finding[]): void {
  for (const group of groupFindings(findings)) {
    tell(`error: ${plainText(group[0].title)}:`);
    for (const { message } of group.slice(0, MAX_LINES)) tell(`  ${plainText(message)}`);
    if (group.length > MAX_LINES) tell(`  and ${group.length - MAX_LINES} more`);
  }
}
