import type { KubeObject, Manifest } from '../kube/object';
import type { Mapping } from '../util/json';
import type { Prose } from '../util/prose';

/** The manager that an object's labels or annotations name. */
export interface Claim {
  name: string;
  /** Absent where the mark does not say. */
  namespace?: string;
  /** Other tools set this mark too, so it counts only if that manager is found. */
  isWeak?: true;
}

/** For a tool that writes its manager's name and namespace into two labels. */
export function labelledBy(nameKey: string, namespaceKey: string): (object: Manifest) => Claim | undefined {
  return ({ labels }) => {
    const name = labels[nameKey];
    return name ? { name, namespace: labels[namespaceKey] } : undefined;
  };
}

/** A merge patch for one object. */
export interface ManagerEdit {
  object: KubeObject;
  merge: Mapping;
}

/** A kind of object that makes a tool apply others, again and again. */
export interface ManagerKind {
  groupKind: string;
  tool: string;
  /** The tool's names in managedFields. */
  fieldManagers: readonly string[];
  /** For the allow list: the annotations to keep on every object, and the fields to keep on a manager. */
  annotations?: readonly string[];
  fields: readonly string[];
  claimOn(object: Manifest): Claim | undefined;
  /** The ids of the objects that the manager last applied. Empty if it does not list them. */
  inventoryOf?(manager: KubeObject): string[];
  /** Whether the manager applies to the cluster that it is in. */
  isLocal?(manager: KubeObject): boolean;
  isSuspended(manager: KubeObject): boolean;
  suspension?: Mapping;
  /** When the manager recreates a deleted object, as the end of a sentence. */
  when(manager: KubeObject | undefined): string;
  /** Whether the running manager would undo the suspension of `child`, a manager that it applies. */
  resumes(child: KubeObject, manager: KubeObject | undefined): boolean;
  /** An edit that prevents that without suspending the manager. */
  exemption?(child: KubeObject, manager: KubeObject | undefined): ManagerEdit | undefined;
  /** A patch that lets the manager be deleted without its objects. Undefined if none is needed. */
  orphaning?(manager: KubeObject): Mapping | undefined;
  /** Whether deleting the manager now would delete its objects. */
  cascades(manager: KubeObject): boolean;
  /** Whether the manager prunes any object with its label or annotation, even one that it never applied. */
  prunesByMark?(manager: KubeObject): boolean;
  /** The tool uninstalls its own Helm releases when they have no manager, as they would not in the target. */
  uninstallsOrphans?: true;
  /** How to remove the manager from the source. */
  removal: Prose;
  /** A sentence on how the target's tool takes the objects over. */
  adoption: Prose;
}
