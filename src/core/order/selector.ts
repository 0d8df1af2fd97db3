import type { KubeObject } from '../kube/object';
import { compareText } from '../util/collections';

/** Every field given must match exactly. An absent field matches anything; `group: ""` is the core group. */
export interface Selector {
  group?: string;
  version?: string;
  kind?: string;
  namespace?: string;
  name?: string;
  labels?: Readonly<Record<string, string>>;
}

export const TEXT_FIELDS = ['group', 'version', 'kind', 'namespace', 'name'] as const;

export function labelsOf({ labels = {} }: Selector): [string, string][] {
  return Object.entries(labels).sort(([a], [b]) => compareText(a, b));
}

/** The same selector with its fields in the usual order and no absent ones. */
export function normalisedSelector(selector: Selector): Selector {
  const fields = TEXT_FIELDS.flatMap((field) => (selector[field] === undefined ? [] : [[field, selector[field]]]));
  const labels = labelsOf(selector);
  return { ...Object.fromEntries(fields), ...(labels.length > 0 && { labels: Object.fromEntries(labels) }) };
}

/** Canonical text: equal selectors have equal keys. */
export function keyOf(selector: Selector): string {
  return JSON.stringify(normalisedSelector(selector));
}

/** The kind, if that is all the selector says. */
export function plainKind(selector: Selector): string | undefined {
  return Object.keys(normalisedSelector(selector)).length === 1 ? selector.kind : undefined;
}

/** Whether the selector has exactly a group and a kind. */
export function isGroupKind(selector: Selector): boolean {
  return Object.keys(normalisedSelector(selector)).join() === 'group,kind';
}

export function faultInSelector(selector: Selector): string | undefined {
  if (keyOf(selector) === '{}')
    return 'A selector needs at least one of group, version, kind, namespace, name and labels.';
  if (selector.name !== undefined && labelsOf(selector).length > 0)
    return 'A selector takes a name or labels, not both.';
  return undefined;
}

export function matches(selector: Selector, object: KubeObject): boolean {
  const { group, version, kind, namespace, name, labels } = selector;
  return (
    (kind === undefined || kind === object.kind) &&
    (group === undefined || group === object.group) &&
    (version === undefined || version === object.version) &&
    (namespace === undefined || namespace === object.namespace) &&
    (name === undefined || name === object.name) &&
    (labels === undefined || Object.entries(labels).every(([key, value]) => object.labels[key] === value))
  );
}

/** Negative if `a` is more specific. Fields are ranked, not counted, so that `Secret` beats "all of core/v1". */
export function compareSpecificity(a: Selector, b: Selector): number {
  const has = (field: keyof Selector): number => Number(b[field] !== undefined) - Number(a[field] !== undefined);
  return (
    has('name') ||
    labelsOf(b).length - labelsOf(a).length ||
    has('namespace') ||
    has('kind') ||
    has('group') ||
    has('version')
  );
}

/** The two lines that stand for a rule: "Secret" and "name: prod-ca". */
export function describeSelector(selector: Selector): { title: string; detail: string } {
  const { group, version, kind, namespace, name } = selector;
  // Without a kind, the API group is what the rule is about.
  const api = kind === undefined && group !== undefined && [group || 'core', version].filter(Boolean).join('/');
  const parts = [
    name !== undefined && `name: ${name}`,
    ...labelsOf(selector).map(([key, value]) => `${key}=${value}`),
    namespace !== undefined && `namespace: ${namespace || 'none'}`,
    !api && group !== undefined && `group: ${group || 'core'}`,
    !api && version !== undefined && `version: ${version}`,
  ];
  return { title: kind ?? (api ? `Every ${api} kind` : 'Any kind'), detail: parts.filter(Boolean).join(', ') };
}

export function selectorText(selector: Selector): string {
  const { title, detail } = describeSelector(selector);
  return detail ? `${title} (${detail})` : title;
}
