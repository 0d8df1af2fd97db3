// Detects the wrong input, such as two clusters loaded as one. Other findings would be false, and their fixes harmful.

import { describesCluster } from '../../graph/inventory';
import { DUMP_ANNOTATION } from '../../kube/dumpRecord';
import { CLUSTER, NAMESPACE } from '../../kube/kinds';
import { isClusterApiGroup } from '../../kube/knownKinds';
import { createdAt, idOf, type KubeObject, type Manifest } from '../../kube/object';
import { sortedBy } from '../../util/collections';
import { listed, say } from '../../util/prose';
import type { CheckContext } from '../context';
import { type Finding, findingOn } from '../finding';

/** Two objects with one id but different uids. That proves two clusters for kube-system and Cluster API objects. */
function twinsIn({ duplicates }: CheckContext): [Manifest, KubeObject] | undefined {
  for (const { kept, others } of duplicates) {
    const isTelling =
      kept.id === idOf(NAMESPACE, '', 'kube-system') || (isClusterApiGroup(kept.group) && !describesCluster(kept));
    const other = isTelling && others.find(({ uid }) => uid && kept.uid && uid !== kept.uid);
    if (other) return [other, kept];
  }
  return undefined;
}

/** One file from each of the two clusters, with the file of the newer object first. */
export const filesOfTwoClusters = (context: CheckContext): string[] | undefined => {
  const twins = twinsIn(context);
  return (
    twins &&
    sortedBy(twins, createdAt)
      .map(({ file }) => file)
      .reverse()
  );
};

function twoClusters(context: CheckContext): Finding | undefined {
  const twins = twinsIn(context);
  if (!twins) return undefined;
  const [other, object] = twins;
  const [older = other, younger = object] = sortedBy(twins, createdAt);
  const where =
    older.file === younger.file
      ? say`${{ strong: older.file }} holds two clusters`
      : say`${{ strong: older.file }} and ${{ strong: younger.file }} are of different clusters`;
  const isAgeKnown = object.groupKind !== NAMESPACE && createdAt(older) !== '' && createdAt(older) < createdAt(younger);
  const hint =
    isAgeKnown && older.file !== younger.file
      ? say` A move's copy is the younger, and that is in ${younger.file}.`
      : '';
  return findingOn(object, 'duplicate', {
    cause: 'two clusters',
    title: say`Which cluster is the source, and which is the target?`,
    message: say`Nothing was checked, because ${where}: each has its own ${object}.${hint} Unpause nothing yet.`,
    advice: say`Load the target's dump as the target. On the command line, give it with ${{ code: '--target' }}.`,
  });
}

/** A dump of one namespace also lists the Clusters of the others, but none of their objects. */
function otherNamespace({ assignment: { move }, graph: { inventory } }: CheckContext): Finding | undefined {
  const dumped = inventory.records().map(({ namespace }) => namespace);
  if (dumped.length === 0 || dumped.includes('')) return undefined;
  const files = new Set(
    inventory.ofKind(NAMESPACE).flatMap((one) => (one.annotations[DUMP_ANNOTATION] ? one.file : [])),
  );
  const object = move?.discovery
    .seenOfKind(CLUSTER)
    .find((one) => !dumped.includes(one.namespace) && files.has(one.file));
  return (
    object &&
    findingOn(object, 'missing-reference', {
      cause: 'other namespace',
      title: say`The dump is of another namespace`,
      message: say`Nothing was checked, because the dump is of ${listed(dumped)}, and holds none of the objects of ${object} in ${object.namespace}.`,
      advice: say`Dump that namespace, or all of them with ${{ code: '-A' }}.`,
    })
  );
}

export const misreading = (context: CheckContext): Finding | undefined =>
  twoClusters(context) ?? otherNamespace(context);
