// `--cluster`, which stock clusterctl lacks: some Clusters move, and the others run on.

import { recordsByRelease, releaseKey, releaseOf } from '../gitops/helm';
import { managersIn } from '../gitops/managers';
import type { Graph } from '../graph/graph';
import { CLUSTER_NAME_LABEL } from '../graph/impliedReferences';
import { loadedAmong } from '../graph/link';
import { CLUSTER } from '../kube/kinds';
import { matchesLabelSelector } from '../kube/labelSelector';
import type { KubeObject } from '../kube/object';
import type { ObjectMap } from '../kube/objectSet';
import { groupBy, lazy } from '../util/collections';
import { isMapping, textAt, valueAt } from '../util/json';
import type { Discovery } from './discovery';
import { isPlainData } from './extras';
import { moveLabelOf } from './labels';
import { moveMarkOn } from './marks';
import type { Ownership } from './ownership';

export interface Subset {
  /** Objects that a whole move would take, but that the chosen Clusters do not need. */
  spared: Set<KubeObject>;
  /** Both the chosen Clusters and the others may need these. */
  shared: Set<KubeObject>;
}

type Selected = ObjectMap<unknown>;

/** The Clusters, the ownerless objects that name them by field or label, and everything that those own. */
function partsOf(
  clusters: readonly KubeObject[],
  selected: Selected,
  ownership: Ownership,
  graph: Graph,
): Set<KubeObject> {
  const own = new Set<KubeObject | undefined>(clusters);
  const isTied = (object: KubeObject): boolean =>
    object.groupKind !== CLUSTER &&
    ownership.ownersOf(object).length === 0 &&
    own.has(
      graph.beside(
        object,
        CLUSTER,
        textAt(object.body, 'spec', 'clusterName') || textAt(object.labels, CLUSTER_NAME_LABEL),
      ),
    );
  return new Set(ownership.below([...clusters, ...selected.objects.filter(isTied)], 'not-to-clusters').objects);
}

/** Adds what the parts need: owners, referenced objects, Helm releases, and add-ons that select their Clusters. */
function withNeeds(
  parts: ReadonlySet<KubeObject>,
  foreign: ReadonlySet<KubeObject>,
  selected: Selected,
  ownership: Ownership,
  graph: Graph,
): Set<KubeObject> {
  const clusters = [...parts].filter(({ groupKind }) => groupKind === CLUSTER);
  const isFree = (object: KubeObject): boolean => !foreign.has(object);
  const selects = (object: KubeObject): boolean => {
    const selector = valueAt(object.body, 'spec', 'clusterSelector');
    return (
      isMapping(selector) && isFree(object) && clusters.some(({ labels }) => matchesLabelSelector(selector, labels))
    );
  };
  const records = lazy(() => recordsByRelease(graph.inventory));
  const needed = new Set([...parts, ...selected.objects.filter(selects)]);
  for (const object of needed) {
    const release = releaseOf(object, managersIn(graph.inventory));
    const referred = [
      ...graph.referencesOf(object).flatMap(({ to }) => to ?? []),
      ...((release && records().get(releaseKey(release))) ?? []),
    ];
    const next = [
      ...loadedAmong(ownership.ownersOf(object)).filter(isFree),
      ...(parts.has(object) ? referred : referred.filter(isFree)),
      ...(isFree(object) ? ownership.dependentsOf(object).filter(isFree) : []),
    ];
    for (const one of next) if (selected.has(one) && one.groupKind !== CLUSTER) needed.add(one);
  }
  return needed;
}

/** Undefined if no Cluster is left out, which makes it a whole move. */
export function subsetFor(
  names: readonly string[],
  selected: Selected,
  ownership: Ownership,
  discovery: Discovery,
): Subset | undefined {
  const { graph } = discovery;
  const wanted = new Set(names);
  const clusters = groupBy(
    graph.inventory.ofKind(CLUSTER).filter((one) => selected.has(one)),
    // A backup is selected whole, so it can hold a Cluster of that name from another namespace.
    (one) => wanted.has(one.name) && discovery.inScope(one),
  );
  const others = clusters.get(false);
  if (!others) return undefined;
  // An unfinished move's marks count too, because the objects that led to the marked ones may be deleted by now.
  const marked = selected.objects.filter((one) => {
    const mark = one.groupKind === CLUSTER ? undefined : moveMarkOn(one);
    return mark?.clusters?.some((name) => wanted.has(name)) ?? mark?.isDeleting;
  });
  const ourParts = partsOf(clusters.get(true) ?? [], selected, ownership, graph);
  const theirParts = partsOf(others, selected, ownership, graph);
  // A Cluster created since the move began may have parts below a marked object, and those must stay.
  const belowMarks = ownership.below(marked, 'not-to-clusters').objects.filter((one) => !theirParts.has(one));
  const ours = withNeeds(new Set([...ourParts, ...belowMarks]), theirParts, selected, ownership, graph);
  const theirs = withNeeds(theirParts, ourParts, selected, ownership, graph);
  // These have a move label, but nothing ties them to one Cluster, so any Cluster may need them.
  const unclaimed = selected.objects.filter(
    (one) =>
      isPlainData(one) &&
      moveLabelOf(one) !== undefined &&
      !ours.has(one) &&
      !theirs.has(one) &&
      ownership.ownersOf(one).length + ownership.dependentsOf(one).length === 0,
  );
  const shared = new Set([...[...ours].filter((one) => theirs.has(one)), ...unclaimed]);
  return { spared: new Set(selected.objects.filter((one) => !ours.has(one) && !shared.has(one))), shared };
}
