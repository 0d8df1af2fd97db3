import type { Convention } from '../providers/format';

/**
 * What happens to a referrer that is created before its target: it is refused (`fails`), something goes wrong for good
 * (`misbehaves`), or it recovers once the target appears (`waits`).
 */
export type Effect = 'fails' | 'misbehaves' | 'waits';

export type When = Readonly<Record<string, string | string[]>>;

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
  /** Values that the mapping must have, an empty one for an absent key. With these, `to` alone says the kind. */
  when?: When;
  /** The same for other fields of the object, by path. */
  onlyIf?: When;
  /** The referrer, or its ClusterClass, must also refer to one of these kinds, or to a template for one. */
  onlyWith?: string | string[];
  /** The value starts with this, and the name follows. */
  prefix?: string;
  /** The name is what follows the value's first dot. */
  namePart?: 'after-dot';
  /** The target is in a controller's namespace: that of the Provider with this name, or else the usual one. */
  controller?: { provider?: string; namespace: string };
  /** Published manifests often name a target that never exists, and nothing breaks. */
  mayDangle?: true;
  /** The referrer creates the target if it is absent. */
  produces?: true;
  /**
   * Which object a controller makes the owner. `referrer` and the referrer's `cluster` own the target, and `target`
   * owns the referrer.
   */
  owner?: 'referrer' | 'target' | 'cluster';
  /** The label that a controller puts on the target. */
  addsLabel?: 'move' | 'move-hierarchy';
  /** No field names the target. The controller looks for a fixed name. */
  convention?: Convention;
  /** The rule is a common convention, used only for kinds whose provider's source has not been read. */
  isUsual?: true;
  /** clusterctl fetches the target along with a ClusterClass from another namespace. */
  fetchedWithClass?: true;
}
