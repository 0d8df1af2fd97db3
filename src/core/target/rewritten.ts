// What a healthy target does not keep as it was sent.

import { withOwners } from '../findings/causes';
import type { CheckContext } from '../findings/context';
import { addressOf } from '../findings/fixes/kubectl';
import { clusterOfKubeconfig } from '../findings/provided';
import { SECRET } from '../kube/kinds';
import type { Difference, KubeObject } from '../kube/object';

interface Rewriting {
  kind: RegExp;
  fields: RegExp;
  /** The kind of owner under which it happens. */
  owner?: string;
  /** The Secret's type. */
  type?: string;
}

const DATA = /^data\b/;

const EVEN_WHILE_PAUSED: readonly Rewriting[] = [
  // Converting to v1beta2 keeps a reference's group, kind and name, and works the version out again.
  {
    kind: /\.cluster\.x-k8s\.io$/,
    fields: /(Ref|\.ref|Template)\.(uid|resourceVersion|fieldPath|apiVersion)$|\/conversion-data"\]$/,
  },
  // A set binds even a paused Cluster, and applies its resources.
  { kind: /^ClusterResourceSetBinding\./, fields: /^spec\.bindings/ },
  // Only the cluster that issued a token accepts it.
  {
    kind: /^Secret$/,
    type: 'kubernetes.io/service-account-token',
    fields: /^data\b|"kubernetes\.io\/(legacy-token-|service-account\.uid)/,
  },
];

const ONCE_RUNNING: readonly Rewriting[] = [
  // A pool's bootstrap token is rotated, and its instances come and go.
  { kind: /^KubeadmConfig\./, owner: 'MachinePool', fields: /^spec\.joinConfiguration\.discovery/ },
  { kind: /MachinePool\./, fields: /^spec\.(providerIDList|replicas)/ },
  // It keeps its status in the spec, so that a move carries it.
  { kind: /^HetznerBareMetalHost\./, fields: /^spec\.status/ },
];

function without(rewritings: readonly Rewriting[], object: KubeObject, paths: readonly string[]): string[] {
  const applies = ({ kind, owner, type }: Rewriting): boolean =>
    kind.test(object.groupKind) &&
    (!type || type === object.body.type) &&
    (!owner || object.ownerReferences.some((one) => one.kind === owner));
  return paths.filter((path) => !rewritings.some((one) => one.fields.test(path) && applies(one)));
}

/** Those of a paused copy's differing fields that nothing explains. */
export const unexplainedWhilePaused = (object: KubeObject, paths: readonly string[]): string[] =>
  without(EVEN_WHILE_PAUSED, object, paths);

/** Whether a controller gives this Secret new values in a healthy cluster. None takes a key away. */
function isRotated(secret: KubeObject, context: CheckContext): boolean {
  const { graph } = context;
  const isMade = secret.ownerReferences.length > 0;
  return (
    clusterOfKubeconfig(addressOf(secret, graph), graph) !== undefined ||
    (isMade && /-(kubeconfig|talosconfig|azure-json)$/.test(secret.name)) ||
    withOwners(secret, context).some(({ kind }) => kind === 'MachinePool')
  );
}

/** The part of a running copy's difference that no known controller explains. */
export function unexplained(object: KubeObject, { changed, dropped }: Difference, context: CheckContext): Difference {
  const steady = (paths: string[]): string[] => without([...EVEN_WHILE_PAUSED, ...ONCE_RUNNING], object, paths);
  const isRotation = (path: string): boolean =>
    object.groupKind === SECRET && DATA.test(path) && isRotated(object, context);
  return {
    changed: steady(changed).filter((path) => !isRotation(path)),
    dropped: object.groupKind === SECRET ? dropped : steady(dropped),
  };
}

/** Another value in a spec can be somebody's edit. What is gone, and a Secret's old value, cannot be got back. */
export const lostIn = ({ groupKind }: KubeObject, { changed, dropped }: Difference): string[] => [
  ...dropped,
  ...changed.filter((path) => groupKind === SECRET && DATA.test(path)),
];
