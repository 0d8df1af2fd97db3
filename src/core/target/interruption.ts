// Works out from both clusters how far a move got, whether stock clusterctl or Move Order ran it.

import { clusterBoundBy } from '../clusterctl/bindings';
import type { MoveMark } from '../clusterctl/marks';
import { isDeletedForMove, moveMarkOn, originalKey } from '../clusterctl/marks';
import type { Move } from '../clusterctl/move';
import { isPaused, PAUSED_KINDS, unpausePatch } from '../clusterctl/pausing';
import { isCertificate } from '../clusterctl/softOwners';
import { Directory } from '../graph/directory';
import type { Inventory } from '../graph/inventory';
import { tableReferences } from '../graph/tableReferences';
import { CLUSTER, CLUSTER_CLASS, RESOURCE_SET_BINDING } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { createdAt, isCluster } from '../kube/object';
import { sortedBy } from '../util/collections';
import { textAt } from '../util/json';
import { type Descendants, descendantsIn } from './descendants';
import { differs } from './difference';
import { markFrom } from './markedMove';
import { type Sides, showsNamespace } from './sides';

/**
 * `paused`: nothing was created. `creating` and `created`: the source is whole. `copy-left`: the source runs again, and the
 * target has a paused copy. From `deleting` on there is no way back. `handed-over`: the target runs, and the source is paused.
 */
export type Stage = 'paused' | 'creating' | 'created' | 'copy-left' | 'deleting' | 'deleted' | 'handed-over';

export const canGoBack = (stage: Stage): boolean => ['paused', 'creating', 'created', 'copy-left'].includes(stage);

export interface Interruption {
  stage: Stage;
  /** The source's Clusters that the move has paused or copied. */
  clusters: KubeObject[];
  /** The target's objects that the move created. */
  copies: ReadonlySet<KubeObject>;
  /** The copies whose originals the source no longer has. */
  gone: KubeObject[];
  /** The source's objects that have the name of a copy, and are not its original. */
  recreated: ReadonlySet<KubeObject>;
  /** Only finishing and unpausing are left. */
  isComplete: boolean;
  /** Undefined if stock clusterctl ran the move. */
  mark: MoveMark | undefined;
}

/** A backup's pause is no sign of a move. */
const hasMovePause = (object: KubeObject): boolean => isPaused(object) && moveMarkOn(object)?.kind !== 'backup';
export const isRunning = (cluster: KubeObject): boolean => Object.keys(unpausePatch(cluster)).length === 0;

export const ENDPOINT = ['spec', 'controlPlaneEndpoint', 'host'];

/** Two Clusters of one name are different ones if their API servers are. */
export function isSameCluster(original: KubeObject, copy: KubeObject): boolean {
  if (original !== copy && original.isCutDown && copy.knownDifference)
    return !copy.knownDifference.changed.includes(ENDPOINT.join('.'));
  const [first, second] = [original, copy].map(({ body }) => textAt(body, ...ENDPOINT));
  return !first || !second || first === second;
}

/**
 * Stock clusterctl marks no copy. `paired` copies have the name of a source Cluster or class. `alone` ones are paused
 * and have no original, so they are copies only if deleting has begun.
 */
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
    const isCopy = copy && (!moveMarkOn(copy) || moveMarkOn(copy)?.adopts) && isSameCluster(object, copy);
    return isCopy && (hasMovePause(copy) || isHandedOver) ? [copy] : [];
  });
  // In a move of all namespaces, only one that the source's dump shows can be known to lack the original.
  const origins = new Map(Array.from(sides.renamed, ([from, to]) => [to, from]));
  const isLanding = (name: string): boolean =>
    namespace
      ? name === sides.landingOf(namespace)
      : showsNamespace(sides.context.graph.inventory, origins.get(name) ?? name);
  const isAlone = (one: KubeObject): boolean =>
    isLanding(one.namespace) && hasMovePause(one) && !sides.originals().has(one) && !moveMarkOn(one);
  return { paired, alone: PAUSED_KINDS.flatMap((kind) => sides.target.ofKind(kind)).filter(isAlone) };
}

/** Adds the paused classes that these Clusters use, which may be in another namespace. */
function withClasses(copies: readonly KubeObject[], target: Inventory): KubeObject[] {
  const directory = new Directory(target, { home: undefined });
  const used = copies
    .flatMap((copy) => tableReferences(copy, directory))
    .flatMap(({ to }) => (to?.groupKind === CLUSTER_CLASS ? to : []));
  return [...copies, ...used.filter(hasMovePause)];
}

/** Adds the Clusters' bindings, which only their ClusterResourceSet owns. */
function withBindings(copies: readonly KubeObject[], target: Inventory): KubeObject[] {
  const ids = new Set(copies.map(({ id }) => id));
  return [...copies, ...target.ofKind(RESOURCE_SET_BINDING).filter((one) => ids.has(clusterBoundBy(one)))];
}

export const isYounger = (object: KubeObject, copy: KubeObject): boolean =>
  createdAt(copy) !== '' && createdAt(object) > createdAt(copy);

/** A recreated object has the same name, so without a uid in the mark, age and content have to agree. */
function isOriginalOf(copy: KubeObject, object: KubeObject, sides: Sides, below: Descendants): boolean {
  const mark = moveMarkOn(copy);
  if (mark?.original) return mark.original === originalKey(object);
  // Ages are unreliable across clusters. Version 1 marked a Cluster before deleting its parts, so an unmarked one that
  // lacks them is new.
  const isBare = (): boolean => [...below([copy])].some((one) => !sides.originals().has(one));
  const isUnmarked = mark && !mark.adopts && isCluster(copy) && !moveMarkOn(object) && isBare();
  return !isYounger(object, copy) && !isUnmarked && !(isCertificate(object) && differs(sides.sent(object), copy));
}

export function interruptionOf(sides: Sides, { discovery, kept, graph }: Move): Interruption | undefined {
  const { target, planned } = sides;
  const present = discovery.seen.objects.filter((one) => !one.isOnlyOnTarget && !discovery.inBackup(one));
  const clusters = sortedBy(present.filter(isCluster), ({ id }) => id);
  const isOfThisMove = (one: KubeObject): boolean => markFrom(graph.inventory, one)?.namespace === discovery.namespace;
  const sourceMarks = present.flatMap((one) => markFrom(graph.inventory, one) ?? []);
  const marked = target.objects.filter(isOfThisMove);
  const mark = sourceMarks[0] ?? (marked[0] && moveMarkOn(marked[0]));
  const isComplete = marked.some((one) => moveMarkOn(one)?.isComplete);
  const { paired, alone } =
    !mark || mark.adopts ? unmarkedCopies(sides, clusters, discovery.namespace) : { paired: [], alone: [] };

  const below = descendantsIn(target);
  const wasSeen = ({ groupKind }: KubeObject): boolean => discovery.factsOf(groupKind).labels !== 'unseen';
  const isUnclaimed = (copy: KubeObject): boolean => !moveMarkOn(copy)?.run;
  const isGone = (copy: KubeObject): boolean => {
    const [object, uid] = [sides.originals().get(copy), moveMarkOn(copy)?.original];
    return uid ? !graph.inventory.withUid(uid) : !object || !isOriginalOf(copy, object, sides, below);
  };
  const unclaimed = [...paired, ...marked].filter((one) => isCluster(one) && hasMovePause(one) && isUnclaimed(one));
  const isDeleting =
    isComplete ||
    present.some((one) => isDeletedForMove(one) || moveMarkOn(one)?.isDeleting) ||
    marked.some((one) => isCluster(one) && isGone(one)) ||
    (sourceMarks.length === 0 && [...below(unclaimed, 'with-secrets')].some((one) => wasSeen(one) && isGone(one)));
  // While the source has intact Clusters, a Cluster that only the target has is not a copy.
  const isSourceEmptied =
    clusters.length + discovery.spared.size === 0 && !planned.some((one) => discovery.inBackup(one));
  const adopted = withClasses([...paired, ...(isDeleting || isSourceEmptied ? alone : [])], target);
  // A controller may have made a copy the owner of one of the target's own objects.
  const reused = new Set(sourceMarks.flatMap(({ reuses = [] }) => reuses));
  const unmarked = [
    ...(isComplete ? below(marked, 'with-secrets') : below(marked.filter(isUnclaimed))),
    ...below(adopted.filter(isUnclaimed), 'with-secrets'),
    ...(isComplete ? planned.flatMap((one) => sides.copyOf(one) ?? []) : []),
  ];
  const copies = new Set(
    withBindings([...marked, ...unmarked], target).filter((one) =>
      moveMarkOn(one) ? isOfThisMove(one) : wasSeen(one) && !reused.has(one.uid),
    ),
  );
  const areAllPaused = clusters.length > 0 && clusters.every(hasMovePause);
  if (copies.size === 0 && !mark && !isDeleting && !areAllPaused) return undefined;

  const isRecreated = (copy: KubeObject, object: KubeObject): boolean =>
    isComplete && !moveMarkOn(copy) ? isCluster(copy) : !isOriginalOf(copy, object, sides, below);
  const recreated = [...copies].flatMap((copy) => {
    const object = sides.originals().get(copy);
    return object && isRecreated(copy, object) ? object : [];
  });
  const touched = clusters.filter((one) => hasMovePause(one) || copies.has(sides.copyOf(one) ?? one));
  const stageOf = (): Stage => {
    const remaining = isComplete ? [] : planned.filter((one) => !kept.has(one));
    const hasLeftSource =
      sourceMarks.length === 0 && copies.size > 0 && clusters.length === 0 && [...copies].some(isGone);
    if (isDeleting || hasLeftSource) return remaining.length > 0 ? 'deleting' : 'deleted';
    if ([...copies].some((one) => isCluster(one) && !hasMovePause(one))) return 'handed-over';
    if (copies.size === 0) return 'paused';
    if (clusters.length > 0 && !clusters.some(hasMovePause)) return 'copy-left';
    return planned.every((one) => sides.copyOf(one)) ? 'created' : 'creating';
  };
  const gone = [...copies].filter(isGone);
  return { stage: stageOf(), clusters: touched, copies, gone, recreated: new Set(recreated), isComplete, mark };
}

/** A restore marks every copy with its original's uid, until it has finished with that copy. */
export function unfinishedRestore(sides: Sides): Interruption | undefined {
  const originals = new Set(sides.context.graph.inventory.objects.map(originalKey));
  const marks = new Map(
    sides.target.objects.flatMap((one) => {
      const mark = moveMarkOn(one);
      return mark?.kind === 'restore' && originals.has(mark.original ?? '') ? [[one, mark] as const] : [];
    }),
  );
  const [mark] = marks.values();
  if (!mark) return undefined;
  const isComplete = [...marks.values()].some((one) => one.isComplete);
  const finished = isComplete ? sides.planned.flatMap((one) => sides.copyOf(one) ?? []) : [];
  const copies = new Set(withBindings([...marks.keys(), ...finished], sides.target));
  const isHandedOver = [...copies].some((one) => isCluster(one) && !isPaused(one));
  const stage = isComplete ? 'deleted' : isHandedOver ? 'handed-over' : 'creating';
  return { stage, clusters: [], copies, gone: [], recreated: new Set(), isComplete, mark };
}
