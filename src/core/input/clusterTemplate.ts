import { CLUSTER, CLUSTER_CLASS } from '../kube/kinds';
import type { Manifest } from '../kube/object';
import type { Reading } from './read';

/** The variables that `clusterctl generate cluster` sets itself. Other tools' placeholders have other names. */
const GENERATED = ['CLUSTER_NAME', 'NAMESPACE'];

/** Marks the objects of a cluster template, which clusterctl puts in one namespace whatever they say. */
export function withTemplateNamespace({ manifests, template }: Reading): Manifest[] {
  if (!template?.variables.some(({ name }) => GENERATED.includes(name))) return manifests;
  const [root] = [CLUSTER, CLUSTER_CLASS].flatMap((kind) => manifests.filter(({ groupKind }) => groupKind === kind));
  return root ? manifests.map((manifest) => ({ ...manifest, templateNamespace: root.namespace })) : manifests;
}
