// Kinds that no CRD in the manifests defines, because a controller makes the CRD from another object.

import type { KubeObject } from '../kube/object';
import { groupKindOf, splitGroupKind } from '../kube/object';
import { sortedBy } from '../util/collections';
import { textAt } from '../util/json';
import type { Inventory } from './inventory';

const TEMPLATE = 'ConstraintTemplate.templates.gatekeeper.sh';
const COMPOSITE = 'CompositeResourceDefinition.apiextensions.crossplane.io';
const GRAPH = 'ResourceGraphDefinition.kro.run';
const PACKAGE = 'Provider.pkg.crossplane.io';

interface Definition {
  /** Paths of the fields that hold a kind's name. */
  kinds: readonly string[];
  /** The field that holds the API group, and the default if it is unset. */
  group: { path?: string; usual: string };
}

const DEFINITIONS: ReadonlyMap<string, Definition> = new Map([
  [TEMPLATE, { kinds: ['spec.crd.spec.names.kind'], group: { usual: 'constraints.gatekeeper.sh' } }],
  [COMPOSITE, { kinds: ['spec.names.kind', 'spec.claimNames.kind'], group: { path: 'spec.group', usual: '' } }],
  [GRAPH, { kinds: ['spec.schema.kind'], group: { path: 'spec.schema.group', usual: 'kro.run' } }],
]);

export const DEFINING_FIELDS: ReadonlyMap<string, string[]> = new Map([
  ...Array.from(DEFINITIONS, ([kind, { kinds, group }]): [string, string[]] => [
    kind,
    [...kinds, ...(group.path ? [group.path] : [])],
  ]),
  [PACKAGE, ['spec.package']],
]);

/** Crossplane's packages are named after their groups: `provider-aws-s3` brings `s3.aws.upbound.io` and `aws.upbound.io`. */
function brings({ body }: KubeObject, group: string): boolean {
  const [, family, name = ''] =
    /(?:^|\/)provider-(family-)?([a-z\d-]+)(?:[:@][^/]*)?$/.exec(textAt(body, 'spec', 'package')) ?? [];
  const served = /^(.+?)(?:\.m)?\.(?:upbound|crossplane)\.io$/.exec(group)?.[1]?.split('.').reverse().join('-');
  return (
    served !== undefined &&
    (served === name || name.startsWith(`${served}-`) || (!family && served.startsWith(`${name}-`)))
  );
}

/** For each loaded kind that has no CRD, the object from which a controller will make one. */
export function findDefiners(inventory: Inventory): Map<string, KubeObject> {
  const sortedOfKind = (groupKind: string): KubeObject[] => sortedBy(inventory.ofKind(groupKind), ({ id }) => id);
  const definers = new Map<string, KubeObject>();
  const packages = sortedOfKind(PACKAGE);
  for (const groupKind of packages.length > 0 ? inventory.groupKinds : []) {
    const provider = packages.find((one) => brings(one, splitGroupKind(groupKind).group));
    if (provider) definers.set(groupKind, provider);
  }
  for (const [definerKind, { kinds, group }] of DEFINITIONS) {
    for (const definer of sortedOfKind(definerKind)) {
      const at = (path = ''): string => textAt(definer.body, ...path.split('.'));
      for (const path of kinds) definers.set(groupKindOf(at(group.path) || group.usual, at(path)), definer);
    }
  }
  return new Map([...definers].filter(([groupKind]) => !inventory.crdOf(groupKind)));
}
