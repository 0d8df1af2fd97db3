import { CLUSTER, CLUSTER_CLASS } from '../kube/kinds';
import type { KubeObject, Manifest } from '../kube/object';
import type { Json, Mapping } from '../util/json';
import { valueAt } from '../util/json';
import type { Discovery } from './discovery';

/** What a move pauses. They are unpaused in this order, so that no Cluster wakes up beside a paused class. */
export const PAUSED_KINDS = [CLUSTER_CLASS, CLUSTER];
export const PAUSED_ANNOTATION = 'cluster.x-k8s.io/paused';

export const canPause = ({ groupKind }: Manifest): boolean => PAUSED_KINDS.includes(groupKind);

const byField = (value: true | null): Mapping => ({ spec: { paused: value } });
const byAnnotation = (value: '' | null): Mapping => ({ metadata: { annotations: { [PAUSED_ANNOTATION]: value } } });
const hasField = (body: Json | undefined): boolean => valueAt(body, 'spec', 'paused') === true;
const hasAnnotation = (body: Json | undefined): boolean =>
  valueAt(body, 'metadata', 'annotations', PAUSED_ANNOTATION) !== undefined;

/** The merge patch that clusterctl sends: a field for a Cluster, an annotation for a class. Empty for other kinds. */
export function pausePatch({ groupKind }: Manifest, pauses: boolean): Mapping {
  if (groupKind === CLUSTER) return byField(pauses || null);
  return groupKind === CLUSTER_CLASS ? byAnnotation(pauses ? '' : null) : {};
}

/** Whether the object is paused in the way that `pausePatch` pauses it. */
export function isPaused({ groupKind, body }: Manifest): boolean {
  return groupKind === CLUSTER ? hasField(body) : hasAnnotation(body);
}

/** Removes every pause that the object has, since people also pause Clusters by the annotation. */
export function unpausePatch({ groupKind, body }: KubeObject): Mapping {
  return {
    ...(groupKind === CLUSTER && hasField(body) && byField(null)),
    ...(hasAnnotation(body) && byAnnotation(null)),
  };
}

/** clusterctl pauses every Cluster and class that it sees, whether that moves or not. */
export function pausedByMove(discovery: Discovery): KubeObject[] {
  return PAUSED_KINDS.flatMap((groupKind) => discovery.seenOfKind(groupKind));
}
