import type { Inventory } from '../graph/inventory';
import { CLUSTER } from '../kube/kinds';
import { isClusterApiGroup } from '../kube/knownKinds';
import type { KubeObject } from '../kube/object';
import { compareText, groupBy } from '../util/collections';
import { textAt } from '../util/json';
import { moveLabelOf, ROOT_KINDS } from './labels';

export interface NamespaceChoice {
  name: string;
  clusters: number;
}

const namespaceOf = (object: KubeObject): string => object.templateNamespace ?? object.namespace;

/** A Cluster's parts have to be in its own namespace, and a Helm chart often names that only in its references. */
const namespacesOfParts = ({ body, templateNamespace }: KubeObject): string[] =>
  templateNamespace === undefined
    ? ['infrastructureRef', 'controlPlaneRef'].flatMap((field) => textAt(body, 'spec', field, 'namespace') || [])
    : [];

/** The namespace most likely to be moved comes first. */
export function rankNamespaces(inventory: Inventory): NamespaceChoice[] {
  const placed = inventory.managed.filter((object) => namespaceOf(object) && !inventory.isClusterScoped(object));
  const dumped = inventory.records().map(({ namespace }) => namespace);
  const byName = groupBy(placed, namespaceOf);
  // A dump of one namespace also holds the Clusters of the others, to show what they share. Those cannot be planned.
  const isNarrow = dumped.length > 0 && !dumped.includes('');
  const ranked = Array.from(isNarrow ? new Set(dumped) : byName.keys(), (name) => ({
    name,
    objects: byName.get(name) ?? [],
  }))
    .map(({ name, objects }) => ({
      name,
      clusters: objects.filter(({ groupKind }) => groupKind === CLUSTER).length,
      roots: objects.filter(({ groupKind }) => ROOT_KINDS.includes(groupKind)).length,
      related: objects.filter(({ group }) => isClusterApiGroup(group)).length,
      labelled: objects.filter(moveLabelOf).length,
    }))
    .sort(
      (a, b) =>
        b.clusters - a.clusters ||
        b.roots - a.roots ||
        b.related - a.related ||
        b.labelled - a.labelled ||
        compareText(a.name, b.name),
    );
  const choices = ranked.map(({ name, clusters }) => ({ name, clusters }));
  // A template's Cluster often names no namespace while its add-ons name theirs, such as kube-system.
  const [best] = ranked;
  if (best && (isNarrow || best.related > 0 || inventory.ofKind(CLUSTER).length === 0)) return choices;
  const home = inventory.ofKind(CLUSTER).flatMap(namespacesOfParts).sort()[0] ?? 'default';
  return [{ name: home, clusters: 0 }, ...choices.filter(({ name }) => name !== home)];
}
