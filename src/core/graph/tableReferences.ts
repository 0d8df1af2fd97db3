import { type Field, fieldsAt, parseFieldPath, stepsOfRule } from '../kube/fieldPath';
import { PROVIDER } from '../kube/kinds';
import { groupKindOf, isNameLike, type KubeObject, splitApiVersion, splitGroupKind } from '../kube/object';
import { withoutSecretValues } from '../kube/redact';
import type { Json } from '../util/json';
import { isMapping, type Mapping, textAt } from '../util/json';
import type { Row } from './catalogue';
import { meets } from './catalogue';
import { type Directory, sharedAddress } from './directory';
import type { Reference } from './reference';
import type { ReferenceRule, When } from './rule';

/** The keys of a mapping that `readReference` reads, besides those that a rule names. */
export const REFERENCE_KEYS = ['name', 'namespace', 'kind', 'apiVersion', 'apiGroup', 'group', 'optional'];

/** The path of every value that these rows read. */
export function referenceFieldsOf(rows: readonly Row[]): string[][] {
  return rows.flatMap(({ steps, rule: { keys = {}, when = {}, onlyIf = {} } }) => [
    steps,
    ...Object.keys(onlyIf).map(parseFieldPath),
    ...[...REFERENCE_KEYS, ...Object.values<string>(keys), ...Object.keys(when)].map((key) => [...steps, key]),
  ]);
}

function holds(body: Json, conditions: When): boolean {
  return Object.entries(conditions).every(([path, values]) =>
    [values].flat().includes(textAt(body, ...stepsOfRule(path))),
  );
}

export function tableReferences(object: KubeObject, directory: Directory): Reference[] {
  const { rows } = directory.inventory.catalogue.of(object.groupKind);
  const body = withoutSecretValues(object);
  const references: Reference[] = [];
  for (const { steps, rule } of rows) {
    if (rule.onlyIf && !holds(body, rule.onlyIf)) continue;
    for (const field of fieldsAt(body, steps)) {
      const reference = readReference(object, field, rule, directory);
      if (reference) references.push(reference);
    }
  }
  return references.length > 1 ? firstAtEachPath(references) : references;
}

function firstAtEachPath(references: readonly Reference[]): Reference[] {
  const paths = new Set<string>();
  return references.filter(({ path }) => !paths.has(path) && paths.add(path));
}

/** The reference that a field holds, if it names anything. */
export function readReference(
  from: KubeObject,
  { path, value }: Field,
  rule: ReferenceRule,
  directory: Directory,
): Reference | undefined {
  const fields = isMapping(value) ? value : typeof value === 'string' ? parseQualifiedName(value) : {};
  const written = textAt(fields, rule.keys?.name ?? 'name');
  const name = rule.namePart ? written.replace(/^[^.]*\.?/, '') : written;
  const groupKind = name && isNameLike(name) && targetKind(from, fields, rule, directory);
  if (!groupKind) return undefined;
  const namespace =
    directory.inventory.scopeOf(groupKind) === 'cluster'
      ? ''
      : directory.resolved(textAt(fields, rule.keys?.namespace ?? 'namespace')) ||
        controllerNamespace(rule, directory) ||
        directory.namespaceOf(from);
  const address = { groupKind, namespace, name };
  const to = directory.find(address);
  const optional = fields.optional === true;
  return {
    from,
    path: rule.keys ? `${path}.${rule.keys.name}` : path,
    address: sharedAddress(address, to),
    to,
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
  if (rule.when) {
    const applies = meets(fields, rule.when);
    if (!applies || rule.to[0]) return applies ? rule.to[0] : undefined;
  }
  const kind = textAt(fields, 'kind');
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
