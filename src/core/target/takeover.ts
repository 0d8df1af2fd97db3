// Whether the target's controllers have taken the moved Clusters over.

import { isPaused } from '../clusterctl/pausing';
import { type Finding, findingOn } from '../findings/finding';
import { availabilityOf, unrestOf } from '../findings/unrest';
import { CLUSTER_NAME_LABEL } from '../graph/impliedReferences';
import { MACHINE } from '../kube/kinds';
import { isBeingDeleted, isCluster, type KubeObject } from '../kube/object';
import { textAt } from '../util/json';
import { say } from '../util/prose';
import { declineOf, hasNode } from './health';

export interface Expected {
  /** The target's Clusters, as they were when the wait began. */
  clusters: readonly KubeObject[];
  /** By the id of its copy, each original as it was before the pause. A resume may have none of them. */
  before: ReadonlyMap<string, KubeObject>;
}

const clusterNameOf = (object: KubeObject): string =>
  isCluster(object)
    ? object.name
    : textAt(object.body, 'spec', 'clusterName') || (object.labels[CLUSTER_NAME_LABEL] ?? '');

/** What is wrong with the copy, as the rest of a sentence. Without an original to compare, it must be fully healthy. */
function ailmentOf(copy: KubeObject, before: KubeObject | undefined): string | undefined {
  if (isCluster(copy) && isPaused(copy)) return 'is paused in the target';
  if (isCluster(copy) && !copy.body.status) return 'has no status in the target, so no controller has seen it';
  const decline = before && declineOf(before, copy);
  if (decline) return decline;
  if (!before && copy.groupKind === MACHINE && !hasNode(copy)) return 'has no node in the target';
  const availability = !before && isCluster(copy) ? availabilityOf(copy) : undefined;
  if (availability?.holds === false) return `is not ${availability.type} in the target`;
  const work = before && unrestOf(before, () => true) ? undefined : unrestOf(copy, () => false);
  return work && `${work} in the target`;
}

function unwell(object: KubeObject, cluster: string, ailment: string, isFatal = false): Finding {
  return findingOn(object, 'unwell', {
    cause: `unwell ${cluster}`,
    isFatal,
    title: say`Cluster ${cluster} is not well in the target`,
    pattern: {
      key: 'unwell',
      subject: [cluster],
      title: (subjects) => say`The Clusters ${subjects} are not well in the target`,
    },
    message: say`${object} ${ailment}.`,
    advice: isFatal
      ? say`Pause the Cluster in the target, and find out which default or template differs there.`
      : say`See that the target's controllers run, have their credentials, and can reach the workload cluster.`,
  });
}

/** Empty once all is well. A fatal finding will not pass by itself. */
export function takeoverFindings({ clusters, before }: Expected, now: readonly KubeObject[]): Finding[] {
  const names = new Set(clusters.map(({ name }) => name));
  const isOurs = (object: KubeObject): boolean => names.has(clusterNameOf(object));
  const copies = new Map(now.map((one) => [one.id, one]));
  const originals = [...before].filter(([, one]) => isOurs(one));
  const busy = new Set(originals.flatMap(([, one]) => (unrestOf(one, () => true) ? clusterNameOf(one) : [])));
  const gone = originals.flatMap(([id, one]) => {
    const copy = copies.get(id);
    const hasToStay = isCluster(one) || (one.groupKind === MACHINE && !busy.has(clusterNameOf(one)));
    return hasToStay && (!copy || isBeingDeleted(copy.body))
      ? unwell(one, clusterNameOf(one), `${copy ? 'is being deleted' : 'is gone'} in the target`, true)
      : [];
  });
  // A resume may have no originals, and must still notice that a Cluster is gone.
  const vanished = clusters.filter(({ id }) => !before.has(id) && !copies.has(id));
  gone.push(...vanished.map((one) => unwell(one, one.name, 'is gone in the target', true)));
  const ailing = now.filter(isOurs).flatMap((copy) => {
    const ailment = ailmentOf(copy, before.get(copy.id));
    return ailment ? unwell(copy, clusterNameOf(copy), ailment) : [];
  });
  return gone.length > 0 ? gone : ailing;
}
