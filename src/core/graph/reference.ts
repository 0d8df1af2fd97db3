import type { KubeObject } from '../kube/object';
import type { Mapping } from '../util/json';
import type { Address } from './directory';

/**
 * What happens to the referrer if it is created first. It is refused; or something goes wrong that does not undo
 * itself; or it recovers once the target appears.
 */
export type Effect = 'fails' | 'misbehaves' | 'waits';

/** One row of the reference table. */
export interface ReferenceRule {
  /** `Kind.group`, or `*.group` for every kind of that group. */
  from: readonly string[];
  /** Each leads to a name, or to a mapping with a name and perhaps a kind, API group, namespace and `optional`. */
  paths: readonly string[];
  /** The kinds it can name. The first is the default; none means that the reference always says. */
  to: readonly string[];
  /** The default is `waits`. */
  ifAbsent?: Effect;
  /** The effect when the reference says `optional: true`, if that differs. */
  ifOptional?: Effect;
  /** The mapping's keys, where they are not `name` and `namespace`. */
  keys?: { name: string; namespace?: string };
  /** Reads the target's kind from the mapping in the field's own way. Undefined means that it is no reference. */
  kindOf?: (reference: Mapping) => string | undefined;
  /** The target is in a controller's namespace: that of the Provider with this name, or else the usual one. */
  controller?: { provider?: string; namespace: string };
  /** Published manifests often name a target that never exists, and nothing breaks. */
  mayDangle?: true;
  /** The referrer creates the target if it is absent. */
  produces?: true;
  /** Who a controller makes the owner: the referrer of the target, the reverse, or the referrer's Cluster of the target. */
  owner?: 'referrer' | 'target' | 'cluster';
  /** clusterctl fetches the target along with a ClusterClass from another namespace. */
  fetchedWithClass?: true;
}

export interface Reference {
  from: KubeObject;
  /** The evidence: the field that holds the reference. */
  path: string;
  address: Address;
  /** Undefined when the target is not in the input. */
  to: KubeObject | undefined;
  ifAbsent: Effect;
  optional: boolean;
  /** `guessed` ones rest on a field's name alone; the others besides `table` are in no single field. */
  basis: 'table' | 'guessed' | 'namespace' | 'crd' | 'limits' | 'backend' | 'certificates' | 'grant' | 'cluster';
  rule?: ReferenceRule;
}
