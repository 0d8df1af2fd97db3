import { type Field, fieldsAt, parseFieldPath } from '../kube/fieldPath';
import { PROVIDER } from '../kube/kinds';
import { groupKindOf, isNameLike, type KubeObject, splitApiVersion, splitGroupKind } from '../kube/object';
import { groupBy } from '../util/collections';
import { isMapping, type Mapping, textAt } from '../util/json';
import type { Directory } from './directory';
import type { Reference, ReferenceRule } from './reference';
import { ADD_ONS } from './table/addOns';
import { CLUSTER_API } from './table/clusterApi';
import { KUBERNETES } from './table/kubernetes';
import { PROVIDERS } from './table/providers';

const ROWS_BY_KIND = groupBy(
  [...KUBERNETES, ...ADD_ONS, ...CLUSTER_API, ...PROVIDERS].flatMap((rule) =>
    rule.from.flatMap((from) => rule.paths.map((path) => ({ from, steps: parseFieldPath(path), rule }))),
  ),
  ({ from }) => from,
);

export function isInTable(groupKind: string): boolean {
  return ROWS_BY_KIND.has(groupKind);
}

/** The keys of a mapping that `readReference` and the table's `kindOf` read. */
export const REFERENCE_KEYS = ['name', 'namespace', 'kind', 'apiVersion', 'apiGroup', 'group', 'type', 'optional'];

/** The path of every value that the table reads in objects of this kind. */
export function referenceFieldsOf({ groupKind, group }: KubeObject): string[][] {
  return [groupKind, `*.${group}`]
    .flatMap((key) => ROWS_BY_KIND.get(key) ?? [])
    .flatMap(({ steps, rule }) => [
      steps,
      ...[...REFERENCE_KEYS, ...Object.values(rule.keys ?? {})].map((key) => [...steps, key]),
    ]);
}

export function tableReferences(object: KubeObject, directory: Directory): Reference[] {
  const references: Reference[] = [];
  for (const key of [object.groupKind, `*.${object.group}`]) {
    for (const { steps, rule } of ROWS_BY_KIND.get(key) ?? []) {
      for (const field of fieldsAt(object.body, steps)) {
        const reference = readReference(object, field, rule, directory);
        if (reference) references.push(reference);
      }
    }
  }
  return references;
}

/** The reference that a field holds, if it names anything. */
export function readReference(
  from: KubeObject,
  { path, value }: Field,
  rule: ReferenceRule,
  directory: Directory,
): Reference | undefined {
  const fields = isMapping(value) ? value : typeof value === 'string' ? parseQualifiedName(value) : {};
  const name = textAt(fields, rule.keys?.name ?? 'name');
  const groupKind = name && isNameLike(name) && targetKind(from, fields, rule, directory);
  if (!groupKind) return undefined;
  const namespace =
    directory.inventory.scopeOf(groupKind) === 'cluster'
      ? ''
      : textAt(fields, rule.keys?.namespace ?? 'namespace') ||
        controllerNamespace(rule, directory) ||
        directory.namespaceOf(from);
  const address = { groupKind, namespace, name };
  const optional = fields.optional === true;
  return {
    from,
    path: rule.keys ? `${path}.${rule.keys.name}` : path,
    address,
    to: directory.find(address),
    ifAbsent: (optional ? rule.ifOptional : rule.ifAbsent) ?? 'waits',
    optional,
    basis: 'table',
    rule,
  };
}

/** Annotations name their target as `name` or `namespace/name`. */
function parseQualifiedName(text: string): Mapping {
  const slash = text.indexOf('/');
  return slash < 0 ? { name: text } : { namespace: text.slice(0, slash), name: text.slice(slash + 1) };
}

function targetKind(
  from: KubeObject,
  fields: Mapping,
  rule: ReferenceRule,
  { inventory }: Directory,
): string | undefined {
  const kind = rule.kindOf ? rule.kindOf(fields) : textAt(fields, 'kind');
  if (kind === undefined) return undefined;
  if (kind === '') return rule.to[0];
  const apiVersion = textAt(fields, 'apiVersion');
  const group = textAt(fields, 'apiGroup') || textAt(fields, 'group') || splitApiVersion(apiVersion).group;
  if (group) return groupKindOf(group, kind);
  const isOfKind = (groupKind: string): boolean => splitGroupKind(groupKind).kind === kind;
  const expected = rule.to.find(isOfKind);
  if (expected) return expected;
  if (apiVersion || inventory.scopeOf(kind)) return kind;
  const sibling = groupKindOf(from.group, kind);
  const loaded = inventory.groupKinds.filter(isOfKind);
  return loaded.length === 1 ? loaded[0] : sibling;
}

function controllerNamespace({ controller }: ReferenceRule, { inventory }: Directory): string {
  if (!controller) return '';
  return inventory.ofKind(PROVIDER).find(({ name }) => name === controller.provider)?.namespace ?? controller.namespace;
}
