import { assumptionText } from '../export/report';
import type { Finding, Fix } from '../findings/finding';
import { type FindingGroup, fixesOf, groupFindings, objectsOf } from '../findings/groups';
import { verdictOf } from '../findings/verdict';
import { writeYaml } from '../kube/yaml';
import type { SuggestedReference } from '../providers/teach';
import { taught } from '../providers/teach';
import { plainText, printable } from '../util/prose';
import { shellCommand } from '../util/shell';
import type { Analysis } from './analysis';
import { section } from './planTable';

const LISTED_OBJECTS = 10;

function fixLines({ summary, commands, caveats }: Fix, at: number): string[] {
  return [
    `${at === 0 ? 'Fix' : 'Or'}: ${plainText(summary)}`,
    ...commands.flatMap((command) => command.split('\n')).map((line) => `    ${line}`),
    ...caveats.map((caveat) => `  ${plainText(caveat)}`),
  ];
}

/** Each suggestion is a one-line YAML document, so that users can append any number to one file. */
function suggestionLines({ confirm, dismiss }: NonNullable<Finding['inferred']>): string[] {
  const line = (suggestion: SuggestedReference): string =>
    `    --- ${writeYaml(JSON.parse(JSON.stringify(taught([], [suggestion])[0])), 0).trim()}`;
  return [
    'To confirm the reference, add this line, not indented, to a file for --references:',
    line(confirm),
    'Or, to dismiss it:',
    line(dismiss),
  ];
}

function findingSection(group: FindingGroup): string {
  const [{ severity, code, title, message, advice, inferred }] = group;
  const objects = objectsOf(group);
  const fixes = fixesOf(group);
  const listed = objects.slice(0, LISTED_OBJECTS).map(({ id }) => `- ${id}`);
  const lines = [
    plainText(message),
    ...(objects.length > 1 ? listed : []),
    ...(objects.length > LISTED_OBJECTS ? [`- and ${objects.length - LISTED_OBJECTS} more, which -o json lists`] : []),
    ...(fixes.length === 0 && advice ? [`Fix: ${plainText(advice)}`] : fixes.flatMap(fixLines)),
    ...(inferred ? suggestionLines(inferred) : []),
  ];
  return section(
    `${severity} ${code}: ${plainText(title)}`,
    lines.map((line) => `  ${line}`),
  );
}

export const problemsText = (sorted: readonly Finding[]): string => groupFindings(sorted).map(findingSection).join('');

export function findingsTable({ review, input }: Pick<Analysis, 'review' | 'input'>): string {
  const assumptions = review.assumptions.flatMap((assumption) =>
    assumptionText(assumption)
      .split('\n')
      .map((line, at) => `${at === 0 ? '  - ' : '      '}${line}`),
  );
  const { summary, offers } = verdictOf(review, input.problems.length);
  const flags = offers.map((offer) =>
    'lanes' in offer ? shellCommand('--lanes', offer.lanes) : shellCommand('-n', offer.namespace),
  );
  const advice = flags.length > 0 ? ` Try ${flags.join(' or ')}.` : '';
  return `${review.groups.map(findingSection).join('')}${section('Assumptions', assumptions)}${printable(summary + advice)}\n`;
}
