import type { KubeObject } from '../kube/object';
import { compareText, groupBy, type NonEmpty } from '../util/collections';
import { listed } from '../util/prose';
import { CODES, type Finding, type Fix, SEVERITIES } from './finding';

/** The findings with one cause, which are shown as one problem. The first supplies its text. */
export type FindingGroup = NonEmpty<Finding>;

const CODE_ORDER = Object.keys(CODES);

export function sortFindings(findings: readonly Finding[]): Finding[] {
  return findings.toSorted(
    (a, b) =>
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
      CODE_ORDER.indexOf(a.code) - CODE_ORDER.indexOf(b.code) ||
      // A directly stranded object has the fewest related objects, and explains the problem best.
      (a.code === 'stranded' ? a.related.length - b.related.length : 0) ||
      compareText(a.object.id, b.object.id) ||
      compareText(a.related[0]?.id ?? a.cause, b.related[0]?.id ?? b.cause),
  );
}

export function groupFindings(sorted: readonly Finding[]): FindingGroup[] {
  return [...groupBy(sorted, ({ cause }) => cause).values()];
}

/** Gives one cause and one title to problems whose first findings have the same pattern. */
export function joinAlike(findings: readonly Finding[]): Finding[] {
  const sorted = sortFindings(
    findings.map((finding) => (finding.own ? { ...finding, ...finding.own, own: undefined } : finding)),
  );
  const leads = groupFindings(sorted).map(([lead]) => lead);
  const alike = groupBy(leads, ({ severity, pattern }) => pattern && `${pattern.key} ${severity}`);
  const joined = new Map<string, Pick<Finding, 'cause' | 'code' | 'title'>>();
  for (const [cause, same] of alike) {
    const [{ code, pattern }] = same;
    if (!cause || !pattern || same.length < 2) continue;
    const title = pattern.title(
      listed(
        same.map(({ pattern, object }) => pattern?.subject ?? object),
        3,
      ),
    );
    for (const lead of same) joined.set(lead.cause, { cause, code, title });
  }
  return sorted.map((finding) => {
    const { cause, code, title = finding.title } = joined.get(finding.cause) ?? {};
    return cause
      ? {
          ...finding,
          cause,
          own: { cause: finding.cause, title: finding.title },
          title: code === finding.code ? title : finding.title,
        }
      : finding;
  });
}

export function objectsOf(findings: readonly Finding[]): KubeObject[] {
  return [...new Set(findings.map(({ object }) => object))];
}

export function fixesOf(group: FindingGroup): Fix[] {
  const [lead] = group;
  return lead.fixes?.(objectsOf(group.filter(({ code }) => code === lead.code))) ?? [];
}
