// Works out from both clusters how far a move got, whether stock clusterctl or Move Order ran it.

import { clusterBoundBy } from '../clusterctl/bindings';
import type { MoveMark } from '../clusterctl/marks';
import { isDeletedForMove, moveMarkOn } from '../clusterctl/marks';
import type { Move } from '../clusterctl/move';
import { isPaused, PAUSED_KINDS, wakingPatch } from '../clusterctl/pausing';
import { Directory } from '../graph/directory';
import type { Inventory } from '../graph/inventory';
import { tableReferences } from '../graph/tableReferences';
import { CLUSTER, CLUSTER_CLASS, RESOURCE_SET_BINDING } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { sortedBy } from '../util/collections';
import { textAt } from '../util/json';
import { descendantsIn } from './descendants';
import { identityOf, type Sides } from './sides';

/**
 * `paused`: nothing was created. `creating` and `created`: the source is whole. `copy-left`: the source runs again, and the
 * target has a paused copy. From `deleting` on there is no way back. `handed-over`: the target runs, and the source is paused.
 */
export type Stage = 'paused' | 'creating' | 'created' | 'copy-left' | 'deleting' | 'deleted' | 'handed-over';

export const canGoBack = (stage: Stage): boolean => ['paused', 'creating', 'created', 'copy-left'].includes(stage);

export interface Interruption {
  stage: Stage;
  /** The source's Clusters that it has touched. */
  clusters: KubeObject[];
  /** The target's objects that it created. */
  copies: ReadonlySet<KubeObject>;
  /** Those of them that the source no longer has. */
  gone: KubeObject[];
  /** Move Order's, if that ran it. */
  mark: MoveMark | undefined;
}

const hasMovePause = (object: KubeObject): boolean => isPaused(object, object.body);
export const isRunning = (cluster: KubeObject): boolean => Object.keys(wakingPatch(cluster)).length === 0;

export const ENDPOINT = ['spec', 'controlPlaneEndpoint', 'host'];

/** Two Clusters of one name are different ones if their API servers are. */
export function isSameCluster(original: KubeObject, copy: KubeObject): boolean {
  if (original !== copy && original.isCutDown && copy.knownDifference)
    return !copy.knownDifference.changed.includes(ENDPOINT.join('.'));
  const [first, second] = [original, copy].map(({ body }) => textAt(body, ...ENDPOINT));
  return !first || !second || first === second;
}

/** Stock clusterctl marks nothing. Its copies are the paused namesakes of what it paused, and later all that is paused. */
function unmarkedCopies(
  sides: Sides,
  clusters: readonly KubeObject[],
  namespace: string,
): { paired: KubeObject[]; alone: KubeObject[] } {
  const classes = sides.planned.filter(
    (one) => one.groupKind === CLUSTER_CLASS && (hasMovePause(one) || isDeletedForMove(one)),
  );
  const paired = [...clusters, ...classes].flatMap((object) => {
    const copy = sides.copyOf(object);
    const isHandedOver = object.groupKind === CLUSTER && hasMovePause(object);
    return copy && isSameCluster(object, copy) && (hasMovePause(copy) || isHandedOver) ? [copy] : [];
  });
  const isAlone = (one: KubeObject): boolean =>
    one.namespace === sides.landingOf(namespace) &&
    hasMovePause(one) &&
    !sides.originals().has(one) &&
    !moveMarkOn(one);
  return { paired, alone: PAUSED_KINDS.flatMap((kind) => sides.target.ofKind(kind)).filter(isAlone) };
}

/** With the paused classes that these Clusters use, which may be in another namespace. */
function withClasses(copies: readonly KubeObject[], target: Inventory): KubeObject[] {
  const directory = new Directory(target, { home: undefined });
  const used = copies
    .flatMap((copy) => tableReferences(copy, directory))
    .flatMap(({ to }) => (to?.groupKind === CLUSTER_CLASS ? to : []));
  return [...copies, ...used.filter(hasMovePause)];
}

/** A binding is part of its Cluster, although only the set owns it. */
function withBindings(copies: readonly KubeObject[], target: Inventory): KubeObject[] {
  const ids = new Set(copies.map(({ id }) => id));
  return [...copies, ...target.ofKind(RESOURCE_SET_BINDING).filter((one) => ids.has(clusterBoundBy(one)))];
}

export function interruptionOf(sides: Sides, { discovery, kept, graph }: Move): Interruption | undefined {
  const { target, planned } = sides;
  const present = discovery.seen.objects.filter((one) => !one.isOnlyOnTarget && !discovery.inBackup(one));
  const clusters = sortedBy(
    present.filter(({ groupKind }) => groupKind === CLUSTER),
    ({ id }) => id,
  );
  const source = identityOf(graph.inventory);
  const isOfThisMove = (mark?: MoveMark): boolean =>
    mark?.namespace === discovery.namespace && (!source || !mark.from || mark.from === source);
  const sourceMarks = present.flatMap((one) => moveMarkOn(one) ?? []);
  const marked = target.objects.filter((one) => isOfThisMove(moveMarkOn(one)));
  const mark = sourceMarks[0] ?? (marked[0] && moveMarkOn(marked[0]));
  const { paired, alone } =
    !mark || mark.adopts ? unmarkedCopies(sides, clusters, discovery.namespace) : { paired: [], alone: [] };

  const below = descendantsIn(target);
  const isGone = (copy: KubeObject): boolean => !sides.originals().has(copy);
  const isCluster = ({ groupKind }: KubeObject): boolean => groupKind === CLUSTER;
  const wasSeen = ({ groupKind }: KubeObject): boolean => discovery.factsOf(groupKind).labels !== 'unseen';
  const lostParts = [
    ...below(
      paired.filter((one) => isCluster(one) && hasMovePause(one)),
      'with-secrets',
    ),
  ].filter((one) => wasSeen(one) && isGone(one));
  const isDeleting =
    present.some((one) => isDeletedForMove(one) || moveMarkOn(one)?.isDeleting) ||
    marked.some((one) => isCluster(one) && isGone(one)) ||
    (sourceMarks.length === 0 && lostParts.length > 0);
  // Beside Clusters that are whole, one that only the target has is somebody else's.
  const isSourceEmptied =
    clusters.length + discovery.spared.size === 0 && !planned.some((one) => discovery.inBackup(one));
  const orphans = isDeleting || isSourceEmptied ? alone : [];
  // A controller may have given one of the target's own objects to a copy.
  const reused = new Set(sourceMarks.flatMap(({ reuses = [] }) => reuses));
  const copies = new Set(
    withBindings(
      [...below(marked), ...below(withClasses([...paired, ...orphans], target), 'with-secrets')],
      target,
    ).filter((one) => wasSeen(one) && !reused.has(one.uid)),
  );
  const areAllPaused = clusters.length > 0 && clusters.every(hasMovePause);
  if (copies.size === 0 && !mark && !isDeleting && !areAllPaused) return undefined;

  const touched = clusters.filter((one) => hasMovePause(one) || copies.has(sides.copyOf(one) ?? one));
  const stageOf = (): Stage => {
    const remaining = planned.filter((one) => !kept.has(one));
    const hasLeftSource =
      sourceMarks.length === 0 && copies.size > 0 && clusters.length === 0 && [...copies].some(isGone);
    if (isDeleting || hasLeftSource) return remaining.length > 0 ? 'deleting' : 'deleted';
    if ([...copies].some((one) => isCluster(one) && !hasMovePause(one))) return 'handed-over';
    if (copies.size === 0) return 'paused';
    if (clusters.length > 0 && !clusters.some(hasMovePause)) return 'copy-left';
    return planned.every((one) => sides.copyOf(one)) ? 'created' : 'creating';
  };
  return { stage: stageOf(), clusters: touched, copies, gone: [...copies].filter(isGone), mark };
}
