import type { Graph } from '../graph/graph';
import { tableReferences } from '../graph/tableReferences';
import { NAMESPACE, SECRET } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { isMapping, type Json, type Mapping, textAt } from '../util/json';
import { parseJson, writeJson } from '../util/jsonText';
import { type FieldStep, parsePath, withField } from './fields';
import type { Arguments } from './step';

export interface RenameContext {
  graph: Graph;
  /** A Secret that a provider's controller looks for in its own namespace. */
  isProviderSecret(object: KubeObject): boolean;
}

/** What lies below these keys is about the workload cluster, or is someone's free-form data. */
const FOREIGN = new Set([
  'data',
  'stringData',
  'binaryData',
  'extraEnvs',
  'vpcCni',
  'values',
  'variables',
  'labels',
  'matchLabels',
  'annotations',
  'managedFields',
  'openAPIV3Schema',
]);

/** These annotations hold a copy of the object, from which a later apply or conversion would restore the old name. */
const COPIES = ['kubectl.kubernetes.io/last-applied-configuration', 'cluster.x-k8s.io/conversion-data'];

/** Gives the function that renames a namespace in one object: its own, and in the references that it makes. */
export function namespaceRenamer(
  { from, to }: Arguments['renameNamespace'],
  { graph, isProviderSecret }: RenameContext,
): (object: KubeObject) => Json {
  const spared = new Set(
    graph.inventory
      .ofKind(SECRET)
      .filter((one) => one.namespace === from && isProviderSecret(one))
      .map(({ name }) => name),
  );

  // A `namespace` counts beside a `name` only. Alone, as in a HelmChartProxy, it is a namespace of the workload cluster.
  const isReference = (fields: Mapping, key: string, parentKey: string): boolean => {
    if (key === 'classNamespace') return true;
    const kind = textAt(fields, 'kind');
    const namesSecret = kind === SECRET || (!kind && /secret/i.test(parentKey));
    return key === 'namespace' && 'name' in fields && !(namesSecret && spared.has(textAt(fields, 'name')));
  };
  const renamed = (value: Json, key: string): Json => {
    if (Array.isArray(value)) return value.map((item) => renamed(item, key));
    if (!isMapping(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([childKey, child]) => {
        if (child === from) return [childKey, isReference(value, childKey, key) ? to : child];
        // An identity would otherwise refuse the Clusters in their new namespace.
        if (key === 'allowedNamespaces' && childKey === 'list' && Array.isArray(child)) {
          return [childKey, [...new Set(child.map((name) => (name === from ? to : name)))]];
        }
        return [childKey, FOREIGN.has(childKey) ? child : renamed(child, childKey)];
      }),
    );
  };

  return (object) => {
    if (object.groupKind === SECRET && object.namespace === from && spared.has(object.name)) return object.body;
    let body = renamed(object.body, '');
    const set = (path: readonly FieldStep[], value: Json): void => {
      body = withField(body, path, value) ?? body;
    };
    if (graph.namespaceOf(object) === from) set(['metadata', 'namespace'], to);
    if (object.groupKind === NAMESPACE && object.name === from) {
      set(['metadata', 'name'], to);
      if (object.labels['kubernetes.io/metadata.name']) set(['metadata', 'labels', 'kubernetes.io/metadata.name'], to);
    }
    for (const { path, address } of tableReferences(object, graph)) {
      const steps = parsePath(path) ?? [];
      const isQualified = object.annotations[String(steps.at(-1))] === `${from}/${address.name}`;
      if (isQualified) set(steps, `${to}/${address.name}`);
    }
    for (const key of COPIES) {
      const text = object.annotations[key] ?? '';
      const copy = text.includes(from) ? parseJson(text) : undefined;
      const changed = copy === undefined ? undefined : writeJson(renamed(copy, ''));
      if (changed && changed !== writeJson(copy ?? null))
        set(['metadata', 'annotations', key], text.endsWith('\n') ? `${changed}\n` : changed);
    }
    return body;
  };
}
