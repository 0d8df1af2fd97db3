import { idOf, type KubeObject, splitGroupKind } from '../kube/object';
import { lazy, only } from '../util/collections';
import type { Inventory } from './inventory';

export interface Address {
  groupKind: string;
  namespace: string;
  name: string;
}

export interface Placement {
  /** The namespace of objects that name none. Undefined when the tool that applies them decides. */
  home: string | undefined;
  /** Cluster templates are read as `clusterctl generate` would write them. */
  generates?: true;
}

const OPEN_NAMESPACE = `$\{NAMESPACE}`;

/** Finds objects by name, allowing for where objects without a namespace will be created. */
export class Directory {
  readonly inventory: Inventory;
  private readonly placement: Placement;
  private readonly relocated = lazy(() => {
    const moved = this.inventory.objects.filter(
      (object) => object.namespace && this.namespaceOf(object) !== object.namespace,
    );
    return new Map(moved.map((object) => [idOf(object.groupKind, this.namespaceOf(object), object.name), object]));
  });

  constructor(inventory: Inventory, placement: Placement) {
    this.inventory = inventory;
    this.placement = placement;
  }

  /** Empty for a cluster-scoped object. */
  namespaceOf(object: KubeObject): string {
    if (this.inventory.isClusterScoped(object)) return '';
    const { home = '', generates } = this.placement;
    return this.resolved((generates && object.templateNamespace) ?? object.namespace) || home;
  }

  /** Replaces a template's `NAMESPACE` placeholder with the home namespace. */
  resolved(namespace: string): string {
    const { home = namespace, generates } = this.placement;
    return generates && namespace === OPEN_NAMESPACE ? home : namespace;
  }

  find({ groupKind, namespace, name }: Address): KubeObject | undefined {
    const {
      inventory,
      placement: { home, generates },
    } = this;
    const mayBeHome = home === undefined || namespace === home;
    return (
      inventory.at(groupKind, namespace, name) ??
      inventory.clusterScopedNamed(groupKind, name) ??
      (mayBeHome ? inventory.at(groupKind, '', name) : undefined) ??
      (generates && this.relocated().get(idOf(groupKind, namespace, name))) ??
      // A referrer without a namespace may land in any.
      (home === undefined && namespace === ''
        ? only(inventory.named(name).filter((one) => one.groupKind === groupKind))
        : undefined)
    );
  }

  beside(object: KubeObject, groupKind: string, name: string): KubeObject | undefined {
    return this.find({ groupKind, namespace: this.namespaceOf(object), name });
  }
}

/** Reuses the target object as its own address where they match, which saves an allocation for most references. */
export function sharedAddress(address: Address, object: KubeObject | undefined): Address {
  const isAt =
    object?.name === address.name && object.namespace === address.namespace && object.groupKind === address.groupKind;
  return isAt ? object : address;
}

export function describeAddress({ groupKind, namespace, name }: Address): string {
  return `${splitGroupKind(groupKind).kind} ${namespace ? `${namespace}/` : ''}${name}`;
}
