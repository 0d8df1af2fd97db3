import { idOf, type KubeObject, splitGroupKind } from '../kube/object';
import { only } from '../util/collections';
import type { Inventory } from './inventory';

export interface Address {
  groupKind: string;
  namespace: string;
  name: string;
}

/** Finds objects by name, given where the ones without a namespace will land. */
export class Directory {
  readonly inventory: Inventory;
  /** The namespace of objects that name none. Undefined when the tool that applies them decides. */
  private readonly home: string | undefined;

  constructor(inventory: Inventory, home: string | undefined) {
    this.inventory = inventory;
    this.home = home;
  }

  /** Empty for a cluster-scoped object. */
  namespaceOf(object: KubeObject): string {
    return this.inventory.isClusterScoped(object) ? '' : object.namespace || (this.home ?? '');
  }

  find({ groupKind, namespace, name }: Address): KubeObject | undefined {
    const { inventory, home } = this;
    const mayBeHome = home === undefined || namespace === home;
    return (
      inventory.withId(idOf(groupKind, namespace, name)) ??
      inventory.clusterScopedNamed(groupKind, name) ??
      (mayBeHome ? inventory.withId(idOf(groupKind, '', name)) : undefined) ??
      // A referrer without a namespace may land in any.
      (home === undefined && namespace === ''
        ? only(inventory.named(name).filter((one) => one.groupKind === groupKind))
        : undefined)
    );
  }

  /** The object of that kind and name in the namespace of another. */
  beside(object: KubeObject, groupKind: string, name: string): KubeObject | undefined {
    return this.find({ groupKind, namespace: this.namespaceOf(object), name });
  }
}

export function describeAddress({ groupKind, namespace, name }: Address): string {
  return `${splitGroupKind(groupKind).kind} ${namespace ? `${namespace}/` : ''}${name}`;
}
