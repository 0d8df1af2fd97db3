// The fields that even a healthy target changes.

import { clusterOfKubeconfig } from '../findings/autoCreated';
import { withOwners } from '../findings/causes';
import type { CheckContext } from '../findings/context';
import { addressOf } from '../findings/fixes/kubectl';
import { isAtOrBelow, stepsOf, stepsOfRule } from '../kube/fieldPath';
import { SECRET } from '../kube/kinds';
import type { Difference, KubeObject } from '../kube/object';
import { fitsName } from '../providers/namePattern';

/** A change that Kubernetes or Cluster API makes for every provider. The providers' files have their own. */
interface Rewriting {
  kind: RegExp;
  fields: RegExp;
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
  // A ClusterResourceSet binds even a paused Cluster, and applies its resources.
  { kind: /^ClusterResourceSetBinding\./, fields: /^spec\.bindings/ },
  // Only the cluster that issued a token accepts it.
  {
    kind: /^Secret$/,
    type: 'kubernetes.io/service-account-token',
    fields: /^data\b|"kubernetes\.io\/(legacy-token-|service-account\.uid)/,
  },
];

const ONCE_RUNNING: readonly Rewriting[] = [
  // A pool's instances come and go, and an autoscaler may count them.
  { kind: /MachinePool\./, fields: /^spec\.(providerIDList|replicas)/ },
  // An upgrade marks the revision before it as superseded.
  { kind: /^Secret$/, type: 'helm.sh/release.v1', fields: DATA },
];

function without(rewritings: readonly Rewriting[], object: KubeObject, paths: readonly string[]): string[] {
  const applies = ({ kind, type }: Rewriting): boolean =>
    kind.test(object.groupKind) && (!type || type === object.body.type);
  return paths.filter((path) => !rewritings.some((one) => one.fields.test(path) && applies(one)));
}

/** Those of a paused copy's differing fields that nothing explains. */
export const unexplainedWhilePaused = (object: KubeObject, paths: readonly string[]): string[] =>
  without(EVEN_WHILE_PAUSED, object, paths);

/** The fields of this object to which a controller gives new values in a healthy cluster. */
function rewrittenIn(object: KubeObject, context: CheckContext): string[] {
  const { graph } = context;
  const hasOwnerAmong = (kinds: string[]): boolean =>
    withOwners(object, context).some(({ ownerReferences }) =>
      ownerReferences.some((one) => kinds.includes(one.groupKind)),
    );
  const stated = graph.inventory.catalogue
    .of(object.groupKind)
    .rewrites.filter(
      ({ name = '*', ownedBy }) => fitsName(name, object.name) && (!ownedBy || hasOwnerAmong([ownedBy].flat())),
    )
    .flatMap(({ path }) => path);
  return clusterOfKubeconfig(addressOf(object, graph), graph) ? [...stated, 'data'] : stated;
}

/** The differences of a running copy that no known controller explains. A dropped Secret key is never explained. */
export function unexplained(object: KubeObject, { changed, dropped }: Difference, context: CheckContext): Difference {
  const isRewritten = (path: string): boolean =>
    rewrittenIn(object, context).some((root) => isAtOrBelow(stepsOf(path), stepsOfRule(root)));
  const steady = (paths: string[]): string[] =>
    without([...EVEN_WHILE_PAUSED, ...ONCE_RUNNING], object, paths).filter((path) => !isRewritten(path));
  return { changed: steady(changed), dropped: object.groupKind === SECRET ? dropped : steady(dropped) };
}

/** The differences that lose data: dropped fields and changed Secret values. Any other change may be an edit. */
export const lostIn = ({ groupKind }: KubeObject, { changed, dropped }: Difference): string[] => [
  ...dropped,
  ...changed.filter((path) => groupKind === SECRET && DATA.test(path)),
];
