import type { Analysis } from '../analysis/analysis';
import { assumptionText } from '../export/report';
import type { Fix } from '../findings/finding';
import { type FindingGroup, fixesOf, objectsOf } from '../findings/groups';
import { verdictOf } from '../findings/verdict';
import { plainText, printable } from '../util/prose';
import { section } from './planTable';

const LISTED_OBJECTS = 10;

function fixLines({ summary, commands, caveats }: Fix, at: number): string[] {
  return [
    `${at === 0 ? 'Fix' : 'Or'}: ${plainText(summary)}`,
    ...commands.map((command) => `    ${command}`),
    ...caveats.map((caveat) => `  ${plainText(caveat)}`),
  ];
}

function findingSection(group: FindingGroup): string {
  const [{ severity, code, title, message, advice }] = group;
  const objects = objectsOf(group);
  const fixes = fixesOf(group);
  const listed = objects.slice(0, LISTED_OBJECTS).map(({ id }) => `- ${id}`);
  const lines = [
    plainText(message),
    ...(objects.length > 1 ? listed : []),
    ...(objects.length > LISTED_OBJECTS ? [`- and ${objects.length - LISTED_OBJECTS} more, which -o json lists`] : []),
    ...(fixes.length === 0 && advice ? [`Fix: ${plainText(advice)}`] : fixes.flatMap(fixLines)),
  ];
  return section(
    printable(`${severity} ${code}: ${plainText(title)}`),
    lines.map((line) => `  ${printable(line)}`),
  );
}

/** The findings, the assumptions and the verdict. */
export function findingsTable({ review, input }: Analysis): string {
  const assumptions = review.assumptions.flatMap((assumption) =>
    assumptionText(assumption)
      .split('\n')
      .map((line, at) => `${at === 0 ? '  - ' : '      '}${printable(line)}`),
  );
  const { summary } = verdictOf(review, input.problems.length);
  return `${review.groups.map(findingSection).join('')}${section('Assumptions', assumptions)}${summary}\n`;
}
