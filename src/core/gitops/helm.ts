// Read at helm/helm e9b85e4. Helm has no controller. All that it knows of a release is in one record for each revision.

import type { Inventory } from '../graph/inventory';
import { CONFIG_MAP, SECRET } from '../kube/kinds';
import type { KubeObject, Manifest } from '../kube/object';
import { groupBy } from '../util/collections';
import { textAt } from '../util/json';
import { FLUX_RELEASE } from './flux';
import type { Managers } from './managers';

export const RELEASE_ANNOTATIONS = ['meta.helm.sh/release-name', 'meta.helm.sh/release-namespace'] as const;
/** The kinds in which Helm's drivers keep the records. */
export const RELEASE_RECORD_KINDS = [SECRET, CONFIG_MAP];

export interface Release {
  name: string;
  /** The namespace of its release records. */
  namespace: string;
}

export const releaseKey = ({ namespace, name }: Release): string => `${namespace}/${name}`;

export function releaseOf(object: KubeObject, managers: Managers): Release | undefined {
  const [name, namespace] = [object.annotations[RELEASE_ANNOTATIONS[0]], object.annotations[RELEASE_ANNOTATIONS[1]]];
  if (!name) return undefined;
  // Flux keeps the records beside its HelmRelease, unless that says otherwise.
  const { manager, claim } = managers.of(object).find(({ kind }) => kind === FLUX_RELEASE) ?? {};
  const storage = textAt(manager?.body, 'spec', 'storageNamespace') || claim?.namespace;
  return { name, namespace: storage || namespace || object.namespace };
}

const releaseIn = ({ name }: Manifest): string | undefined => /^sh\.helm\.release\.v1\.(.+)\.v\d+$/.exec(name)?.[1];

/** By `releaseKey`. */
export function recordsByRelease(inventory: Inventory): Map<string, KubeObject[]> {
  return groupBy(
    RELEASE_RECORD_KINDS.flatMap((kind) => inventory.ofKind(kind).filter(releaseIn)),
    (record) => releaseKey({ namespace: record.namespace, name: releaseIn(record) ?? '' }),
  );
}
