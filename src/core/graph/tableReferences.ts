import { type Field, fieldsAt, isSetAt, parseFieldPath, stepsOfRule } from '../kube/fieldPath';
import { CLUSTER, CLUSTER_CLASS } from '../kube/kinds';
import { groupKindOf, isNameLike, type KubeObject, splitApiVersion, splitGroupKind } from '../kube/object';
import { providersIn } from '../kube/providerRecords';
import { withoutSecretValues } from '../kube/redact';
import { type Convention, templateKindOf } from '../providers/format';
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

/** Whether the object has the field. Where the path goes through a list, whether every item has it. */
function isSetThroughout(body: Json, path: string): boolean {
  const end = path.lastIndexOf('[].');
  if (end < 0) return isSetAt(body, path);
  return fieldsAt(body, stepsOfRule(path.slice(0, end + 2))).every(({ value }) => isSetAt(value, path.slice(end + 3)));
}

/** A stand-in field for the fixed name that the object's controller looks for. */
function fieldByConvention(body: Json, { name, ifSet, unless = [], optional }: Convention): Field | undefined {
  const applies =
    (!ifSet || [ifSet].flat().some((path) => isSetAt(body, path))) &&
    ![unless].flat().some((path) => isSetThroughout(body, path));
  return applies ? { path: `<default: ${name}>`, value: { name, optional: optional === true } } : undefined;
}

/** The kinds that these references name. A Cluster also gets its class's, since manifests lack the copies. */
export function kindsNamedBy(references: readonly Reference[], directory: Directory): string[] {
  return references.flatMap(({ from, address, to }) =>
    to?.groupKind === CLUSTER_CLASS && from.groupKind === CLUSTER
      ? [address.groupKind, ...tableReferences(to, directory).map((one) => one.address.groupKind)]
      : address.groupKind,
  );
}

/** Drops each reference whose `onlyWith` kind the object does not also refer to. */
function inCompany(references: readonly Reference[], directory: Directory): Reference[] {
  const others = references.filter(({ rule }) => !rule?.onlyWith);
  const kinds = new Set(kindsNamedBy(others, directory));
  const isNamed = (kind: string): boolean => kinds.has(kind) || kinds.has(templateKindOf(kind));
  return references.filter(({ rule }) => !rule?.onlyWith || [rule.onlyWith].flat().some(isNamed));
}

export function tableReferences(object: KubeObject, directory: Directory): Reference[] {
  const { rows, conventions } = directory.inventory.catalogue.of(object.groupKind);
  const body = withoutSecretValues(object);
  const references: Reference[] = [];
  const read = (field: Field | undefined, rule: ReferenceRule): void => {
    const reference = field && readReference(object, field, rule, directory);
    if (reference) references.push(reference);
  };
  for (const { steps, rule } of rows) {
    if (rule.onlyIf && !holds(body, rule.onlyIf)) continue;
    for (const field of fieldsAt(body, steps)) read(field, rule);
  }
  for (const rule of conventions) read(rule.convention && fieldByConvention(body, rule.convention), rule);
  const named = references.some(({ rule }) => rule?.onlyWith) ? inCompany(references, directory) : references;
  return named.length > 1 ? firstAtEachPath(named) : named;
}

function firstAtEachPath(references: readonly Reference[]): Reference[] {
  const paths = new Set<string>();
  return references.filter(({ path }) => !paths.has(path) && paths.add(path));
}

export function readReference(
  from: KubeObject,
  { path, value }: Field,
  rule: ReferenceRule,
  directory: Directory,
): Reference | undefined {
  const { prefix = '' } = rule;
  const fields = isMapping(value)
    ? value
    : typeof value !== 'string'
      ? {}
      : prefix
        ? { name: value }
        : parseQualifiedName(value);
  const text = textAt(fields, rule.keys?.name ?? 'name');
  const written = text.startsWith(prefix) ? text.slice(prefix.length) : '';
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
  return (
    providersIn(inventory).find(({ label }) => label === controller.provider)?.object.namespace ?? controller.namespace
  );
}
