import type { KubeObject, OwnerReference } from '../kube/object';

export type OwnerType = 'ownerReference' | 'soft' | 'predicted';

/** Why one object has to come after another. */
export interface Link {
  to: KubeObject;
  type: OwnerType | 'reference';
  /** The field or convention that makes the link. */
  evidence: string;
}

/** An ownerReference that matches nothing in the input. */
export interface AbsentOwner {
  to: undefined;
  reference: OwnerReference;
}

export type Owner = Link | AbsentOwner;

export function isLink(owner: Owner): owner is Link {
  return owner.to !== undefined;
}

export function loadedAmong(owners: readonly Owner[]): KubeObject[] {
  return owners.filter(isLink).map(({ to }) => to);
}
