import { CLUSTER, RESOURCE_SET_BINDING } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { idOf } from '../kube/object';

/**
 * The id of a ClusterResourceSetBinding's Cluster, or '' for other kinds. The controller binds even a paused Cluster,
 * so the target can have an empty binding before the real one arrives.
 */
export const clusterBoundBy = ({ groupKind, namespace, name }: KubeObject): string =>
  groupKind === RESOURCE_SET_BINDING ? idOf(CLUSTER, namespace, name) : '';
