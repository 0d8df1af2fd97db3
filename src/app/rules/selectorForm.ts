import { faultInSelector, labelsOf, normalisedSelector, type Selector } from '../../core/order/selector';
import type { KindCount } from '../../view/types';

/** A selector as typed. An empty field matches anything, so the core group and no namespace have their own words. */
export type Fields = Record<'kind' | 'group' | 'version' | 'namespace' | 'name' | 'labels', string>;

export const CORE_GROUP = 'core';
export const NO_NAMESPACE = '(none)';

export function fieldsOf(selector: Selector): Fields {
  const { kind = '', group, version = '', namespace, name = '' } = selector;
  return {
    kind,
    group: group === '' ? CORE_GROUP : (group ?? ''),
    version,
    namespace: namespace === '' ? NO_NAMESPACE : (namespace ?? ''),
    name,
    labels: labelsOf(selector)
      .map((pair) => pair.join('='))
      .join(', '),
  };
}

/** The selector, or what is wrong with it. A kind may be typed as `Kind.group`, and a known one in any case. */
export function selectorOf(fields: Fields, known: readonly KindCount[]): Selector | string {
  const given = (text: string, wordForEmpty?: string): string | undefined =>
    text.trim() === wordForEmpty ? '' : text.trim() || undefined;
  const [typedKind = '', ...groupParts] = fields.kind.trim().split('.');
  if (!/^[A-Za-z\d-]*$/.test(typedKind)) return 'A kind is one word, such as Secret. There are no wildcards.';
  const spellings = known.map(({ kind }) => kind);
  const kind = spellings.includes(typedKind)
    ? typedKind
    : (spellings.find((one) => one.toLowerCase() === typedKind.toLowerCase()) ?? typedKind);
  const pairs = fields.labels
    .split(',')
    .filter((pair) => pair.trim())
    .map((pair) => pair.split('=').map((part) => part.trim()));
  if (pairs.some((pair) => pair.length !== 2 || !/^[^\s!]+$/.test(pair[0] ?? '')))
    return 'Write labels as key=value, with commas between.';
  const selector = normalisedSelector({
    kind: given(kind),
    group: given(fields.group, CORE_GROUP) ?? given(groupParts.join('.')),
    version: given(fields.version),
    namespace: given(fields.namespace, NO_NAMESPACE),
    name: given(fields.name),
    labels: Object.fromEntries(pairs),
  });
  return faultInSelector(selector) ?? selector;
}
