import type { Selector } from './selector';

/** Why a selector that is well formed can match nothing, whatever is loaded. */
export function mistakeIn({ group, version, kind, namespace, name, labels = {} }: Selector): string | undefined {
  if ([group, version, kind, namespace, name, ...Object.values(labels)].some((text) => text?.includes('*')))
    return 'There are no wildcards. Leave a field out to match any.';
  const [, bare, suffix] = /^([^./]+)\.([^/]+)$/.exec(kind ?? '') ?? [];
  if (bare) return `A kind has no group in it. Write {group: ${suffix}, kind: ${bare}}.`;
  if (kind && /[^A-Za-z\d-]/.test(kind)) return 'A kind is one word, such as Secret.';
  if (kind && /^[a-z]/.test(kind)) return 'A kind is singular and starts with a capital, such as Secret.';
  if (group === 'core' || group === 'v1') return 'The core group is written as "".';
  if (group?.includes('/') || version?.includes('/'))
    return 'The group and the version are two fields, such as {group: apps, version: v1}.';
  return /[A-Z]/.test(`${group}${version}${namespace}`)
    ? 'Groups, versions and namespaces are in lower case.'
    : undefined;
}
