import type { KubeObject } from '../kube/object';
import { compareText, groupBy, type NonEmpty } from '../util/collections';
import { CODES, type Finding, type Fix, SEVERITIES } from './finding';

/** The findings that have one cause, and so read as one problem. The first speaks for all. */
export type FindingGroup = NonEmpty<Finding>;

const CODE_ORDER = Object.keys(CODES);

/** The worst first, whatever the order of the input. */
export function sortFindings(findings: readonly Finding[]): Finding[] {
  return findings.toSorted(
    (a, b) =>
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
      CODE_ORDER.indexOf(a.code) - CODE_ORDER.indexOf(b.code) ||
      // An object that is stranded by the cause itself has just that one relative, and explains the rest best.
      (a.code === 'stranded' ? a.related.length - b.related.length : 0) ||
      compareText(a.object.id, b.object.id) ||
      compareText(a.related[0]?.id ?? a.cause, b.related[0]?.id ?? b.cause),
  );
}

export function groupFindings(sorted: readonly Finding[]): FindingGroup[] {
  return [...groupBy(sorted, ({ cause }) => cause).values()];
}

export function objectsOf(findings: readonly Finding[]): KubeObject[] {
  return [...new Set(findings.map(({ object }) => object))];
}

export function fixesOf(group: FindingGroup): Fix[] {
  const [lead] = group;
  return lead.fixes?.(objectsOf(group.filter(({ code }) => code === lead.code))) ?? [];
}
