import type { Move } from '../../clusterctl/move';
import { stayCause, whyStays } from '../../clusterctl/whyNotMoved';
import { CERTIFICATE_SUFFIXES, CLUSTER_NAME_LABEL } from '../../graph/impliedReferences';
import { withoutIndexes } from '../../kube/fieldPath';
import { CLUSTER, SECRET } from '../../kube/kinds';
import { isBuiltInGroup, isClusterApiGroup } from '../../kube/knownKinds';
import { matchesLabelSelector } from '../../kube/labelSelector';
import type { KubeObject } from '../../kube/object';
import { append, sortedBy } from '../../util/collections';
import { isMapping, type Json, textAt, valueAt } from '../../util/json';
import { type Prose, plainText, say } from '../../util/prose';
import { clusterOfKubeconfig } from '../autoCreated';
import { clusterOf, mayYetMove, stayOf } from '../causes';
import { type CheckContext, isFirm, ofMove } from '../context';
import { type Finding, findingOn } from '../finding';
import { moveOrCopyFixes } from '../fixes/bringAlong';
import { isRecreated } from '../remade';

interface Tie {
  cluster: KubeObject | undefined;
  how: Prose;
  isFirm: boolean;
  /** The object holds keys. Without them the control plane fails, or generates new ones. */
  holdsKeys?: true;
}

/** clusterctl's naming convention misses this Secret, because its suffix has dashes. */
function externalEtcdTie(secret: KubeObject, { graph }: Move): Tie | undefined {
  const name = secret.groupKind === SECRET ? /^(.+)-apiserver-etcd-client$/.exec(secret.name)?.[1] : undefined;
  const cluster = name ? graph.beside(secret, CLUSTER, name) : undefined;
  const controlPlane = cluster && graph.referencesOf(cluster).find(({ path }) => path === 'spec.controlPlaneRef')?.to;
  const isExternal = valueAt(
    controlPlane?.body,
    'spec',
    'kubeadmConfigSpec',
    'clusterConfiguration',
    'etcd',
    'external',
  );
  return isExternal
    ? { cluster, how: say`holds the certificate for the external etcd of`, isFirm: true, holdsKeys: true }
    : undefined;
}

/** clusterctl ties a certificate to its Cluster by name only if it has no owner, and cert-manager may be one. */
function certificateTie(secret: KubeObject, { graph }: Move): Tie | undefined {
  const name = textAt(secret.labels, CLUSTER_NAME_LABEL);
  const isCertificate =
    secret.groupKind === SECRET && CERTIFICATE_SUFFIXES.some((suffix) => secret.name === `${name}-${suffix}`);
  return isCertificate
    ? { cluster: graph.beside(secret, CLUSTER, name), how: say`holds keys of`, isFirm: true, holdsKeys: true }
    : undefined;
}

type Candidates = (selector: Json | undefined) => readonly KubeObject[];

/** Narrows the Clusters to those with a selector's rarest label, so that a fleet is not searched once per selector. */
function candidatesAmong(clusters: readonly KubeObject[]): Candidates {
  const byLabel = new Map<string, KubeObject[]>();
  for (const cluster of clusters) {
    for (const pair of Object.entries(cluster.labels)) append(byLabel, pair.join('='), cluster);
  }
  return (selector) => {
    const wanted = valueAt(selector, 'matchLabels');
    return Object.entries(isMapping(wanted) ? wanted : {})
      .map((pair): readonly KubeObject[] => byLabel.get(pair.join('=')) ?? [])
      .reduce((fewest, some) => (some.length < fewest.length ? some : fewest), clusters);
  };
}

function tiesOf(object: KubeObject, move: Move, candidates: Candidates, context: CheckContext): (Tie | undefined)[] {
  const { graph } = move;
  const references = graph.referencesOf(object).filter(({ path }) => !path.startsWith('metadata.labels'));
  const selector = valueAt(object.body, 'spec', 'clusterSelector');
  const namespace = graph.namespaceOf(object);
  const selects = (cluster: KubeObject): boolean =>
    [graph.namespaceOf(cluster), ''].includes(namespace) && matchesLabelSelector(selector, cluster.labels);
  const isSelector = isMapping(selector) && ('matchLabels' in selector || 'matchExpressions' in selector);
  return [
    externalEtcdTie(object, move),
    certificateTie(object, move),
    ...references.map(({ to, address, path, basis }) => ({
      cluster: to?.groupKind === CLUSTER ? to : clusterOfKubeconfig(address, graph),
      how: to?.groupKind === CLUSTER ? say`refers in ${{ code: path }} to` : say`uses the kubeconfig of`,
      isFirm: basis !== 'guessed',
    })),
    ...references
      .filter((one) => isFirm(one) && !isBuiltInGroup(object.group))
      .map(({ to, path }) => ({
        cluster:
          to && !isBuiltInGroup(to.group) && move.groups.has(to) && !move.kept.has(to)
            ? clusterOf(to, context)
            : undefined,
        how: say`refers in ${{ code: path }} to a part of`,
        isFirm: true,
      })),
    isSelector ? { cluster: candidates(selector).find(selects), how: say`selects`, isFirm: true } : undefined,
    // Controllers copy this label to all that they create, so it counts only on an object without owners.
    object.ownerReferences.length > 0
      ? undefined
      : {
          cluster: graph.beside(object, CLUSTER, textAt(object.labels, CLUSTER_NAME_LABEL)),
          how: say`is labelled as part of`,
          isFirm: !isBuiltInGroup(object.group) || move.discovery.seen.has(object),
        },
  ];
}

/** Finds an identity or credential that the move deletes, although an object in another namespace uses it. */
function deprived(object: KubeObject, move: Move, context: CheckContext): Finding[] {
  if (!context.isLive(object) || move.discovery.inScope(object)) return [];
  const { to, path = '' } =
    move.graph
      .referencesOf(object)
      .find((one) => isFirm(one) && one.to && move.groups.has(one.to) && !move.kept.has(one.to)) ?? {};
  if (!to) return [];
  return [
    findingOn(object, 'abandoned', {
      related: [to],
      chain: [[to, object]],
      cause: `deleted ${to.id}`,
      title: say`The move deletes ${to}, which another namespace still uses`,
      pattern: {
        key: `deleted ${to.groupKind} ${object.groupKind} ${withoutIndexes(path)}`,
        subject: say`${to}`,
        title: (subjects) => say`The move deletes ${subjects}, which other namespaces still use`,
      },
      message: say`The move will delete ${to} from the source, where ${object} still needs it. That stays in namespace ${object.namespace}, and refers to it in ${{ code: path }}.`,
      advice: say`Give what stays a copy of its own, with all that the copy needs, or create ${to} in the source again after the move.`,
    }),
  ];
}

/** A provider usually makes a Cluster the owner of objects that name it, which manifests cannot show yet. */
function mayBeAdopted({ group, groupKind }: KubeObject, { graph }: Move): boolean {
  return graph.isPredicted && isClusterApiGroup(group) && !graph.inventory.catalogue.of(groupKind).basis;
}

export const abandoned = ofMove((move, context) => {
  const clusters = sortedBy(
    move.graph.inventory.ofKind(CLUSTER).filter((one) => move.groups.has(one)),
    ({ id }) => id,
  );
  const candidates = candidatesAmong(clusters);
  return context.assignment.excluded.flatMap(({ object }): Finding[] => {
    if (move.blocked.has(object) || context.lost().has(object) || context.copied.has(object.id)) return [];
    const loss = deprived(object, move, context);
    if (loss.length > 0) return loss;
    const ties = tiesOf(object, move, candidates, context).filter(
      (tie) => tie?.cluster && move.groups.has(tie.cluster),
    );
    const tie = ties.find((one) => one?.isFirm) ?? ties[0];
    if (!tie?.cluster) return [];
    const { cause, isByKind } = stayOf(object, move);
    const isSure =
      tie.isFirm && !isRecreated(object, context) && !mayBeAdopted(object, move) && !mayYetMove(object, move, context);
    return [
      findingOn(object, 'abandoned', {
        severity: !isSure ? 'note' : tie.holdsKeys ? 'error' : 'warning',
        related: [tie.cluster],
        chain: [[tie.cluster, object]],
        cause,
        title: isByKind
          ? say`clusterctl does not see the kind ${object.kind}, which stays while its Cluster moves`
          : say`${object} stays while its Cluster moves`,
        pattern: isByKind
          ? undefined
          : {
              key: `abandoned ${object.groupKind} ${stayCause(object, move)} ${withoutIndexes(plainText(tie.how))}`,
              title: (subjects) => say`${subjects} stay while their Clusters move`,
            },
        message: say`${object} will stay in the source, although it ${tie.how} ${tie.cluster}, which moves. It stays because ${whyStays(object, move)}.`,
        fixes: (objects) => moveOrCopyFixes(objects, move, context),
      }),
    ];
  });
});
