// What no target keeps as it was sent, even while it is paused.

import { SECRET } from '../kube/kinds';
import { isClusterApiGroup } from '../kube/knownKinds';
import type { KubeObject } from '../kube/object';

const REWRITTEN: readonly { applies(object: KubeObject): boolean; fields: RegExp }[] = [
  // Converting to v1beta2 keeps a reference's group, kind and name, and works the version out again.
  {
    applies: ({ group }) => isClusterApiGroup(group),
    fields: /(Ref|\.ref|Template)\.(uid|resourceVersion|fieldPath|apiVersion)$|\/conversion-data"\]$/,
  },
  // A set binds even a paused Cluster, and applies its resources.
  { applies: ({ kind }) => kind === 'ClusterResourceSetBinding', fields: /^spec\.bindings/ },
  // Only the cluster that issued a token accepts it.
  {
    applies: ({ groupKind, body }) => groupKind === SECRET && body.type === 'kubernetes.io/service-account-token',
    fields: /^data|"kubernetes\.io\/(legacy-token-|service-account\.uid)/,
  },
];

/** Those of an object's differing fields that none of that explains. */
export function unexplained(object: KubeObject, paths: string[]): string[] {
  const rows = paths.length > 0 ? REWRITTEN.filter(({ applies }) => applies(object)) : [];
  return paths.filter((path) => !rows.some(({ fields }) => fields.test(path)));
}
