import { MOVE_MARK, moveMarkOn } from '../clusterctl/marks';
import { isPaused } from '../clusterctl/pausing';
import type { Inventory } from '../graph/inventory';
import { withBody } from '../kube/identify';
import { CLUSTER, CLUSTER_CLASS, NAMESPACE } from '../kube/kinds';
import type { KubeObject, Manifest } from '../kube/object';
import { groupBy } from '../util/collections';
import { listAt, merged, textAt } from '../util/json';
import { descendantsIn } from './descendants';
import { isSameCluster } from './interruption';
import { markFrom } from './markedMove';

/**
 * Rebuilds from the target's copies what an interrupted move has deleted, so that the lanes still show it. `renamed`
 * are the namespaces that the mutators rename.
 */
export function alreadyDeletedFrom(
  source: Inventory,
  target: Inventory,
  renamed: ReadonlyMap<string, string>,
): Manifest[] {
  const origins = new Map(Array.from(renamed, ([from, to]) => [to, from]));
  const homeOf = ({ namespace }: KubeObject): string => origins.get(namespace) ?? namespace;
  const originalOf = (copy: KubeObject): KubeObject | undefined => source.at(copy.groupKind, homeOf(copy), copy.name);
  const namespaces = new Set([
    ...source.objects.map(({ namespace }) => namespace),
    ...source.ofKind(NAMESPACE).map(({ name }) => name),
  ]);
  const below = descendantsIn(target);
  const isOfAnotherMove = (copy: KubeObject): boolean =>
    MOVE_MARK in copy.annotations && markFrom(source, copy)?.namespace !== homeOf(copy);
  const paused = target
    .ofKind(CLUSTER)
    .filter((one) => isPaused(one) && namespaces.has(homeOf(one)) && !isOfAnotherMove(one));
  const paired = paused.filter(
    (copy) => isSameCluster(originalOf(copy) ?? copy, copy) && originalOf(copy)?.inBackup === false,
  );
  const isWhole = ({ namespace }: KubeObject): boolean =>
    source.ofKind(CLUSTER).some((one) => one.namespace === (origins.get(namespace) ?? namespace)) &&
    [
      ...below(
        paired.filter((one) => one.namespace === namespace),
        'with-secrets',
      ),
    ].every(originalOf);
  const alone = Array.from(
    groupBy(
      paused.filter((one) => !originalOf(one)),
      ({ namespace }) => namespace,
    ).values(),
  ).flatMap((clusters) => (isWhole(clusters[0]) ? clusters.filter(moveMarkOn) : clusters));
  const classes = target
    .ofKind(CLUSTER_CLASS)
    .filter((one) => isPaused(one) && alone.some(({ namespace }) => namespace === one.namespace));
  const alreadyDeleted = [...below([...classes, ...paired, ...alone], 'with-secrets')].filter(
    (copy) => !originalOf(copy),
  );
  return alreadyDeleted.flatMap((copy) => {
    const ownerReferences = listAt(copy.body, 'metadata', 'ownerReferences').map((written) => {
      const owner = target.withUid(textAt(written, 'uid'));
      return merged(written, { uid: (owner && originalOf(owner))?.uid ?? textAt(written, 'uid') });
    });
    const moved = withBody(
      copy,
      merged(copy.body, { metadata: { ownerReferences, ...(copy.namespace && { namespace: homeOf(copy) }) } }),
    );
    return typeof moved === 'string' ? [] : { ...moved, isOnlyOnTarget: true };
  });
}
