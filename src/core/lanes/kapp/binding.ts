import type { KubeObject } from '../../kube/object';
import type { Ground } from '../waiting/wait';

/** `namespace` is where the object lands, and is empty for a cluster-scoped one. */
export type ResourceMatcher = (object: KubeObject, namespace: string) => boolean;

/** Assigns a change group or a change rule to the objects that it matches. `text` may have placeholders. */
export interface Binding {
  text: string;
  matches: ResourceMatcher;
  ground: Ground;
  /** The Config that the binding comes from. */
  origin?: KubeObject;
}

export interface Bindings {
  groups: readonly Binding[];
  rules: readonly Binding[];
}

/** kapp's own list, in pkg/kapp/resources/matchers.go. It lacks Kubernetes' newer groups. */
const BUILT_IN_GROUPS = new Set([
  ...['', 'apps', 'autoscaling', 'batch', 'extensions', 'policy'],
  ...`admissionregistration apiextensions apiregistration authentication authorization certificates coordination
    discovery events flowcontrol.apiserver internal.apiserver metrics migration networking node rbac.authorization
    scheduling storage`
    .split(/\s+/)
    .map((name) => `${name}.k8s.io`),
]);

export const isCustom = ({ group }: KubeObject): boolean => !BUILT_IN_GROUPS.has(group);
