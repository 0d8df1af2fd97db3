import type { Move } from '../../clusterctl/move';
import { wasListed } from '../../graph/inventory';
import { CLUSTER } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import { groupBy } from '../../util/collections';
import { type Prose, say } from '../../util/prose';
import { clusterOf, isAddressPool } from '../causes';
import { type CheckContext, ofMove } from '../context';
import { type Finding, findingOn, type Severity } from '../finding';

/** A clause that says what still uses the pool in the source, if anything does. */
function useInSource(
  pool: KubeObject,
  stayingClusters: readonly KubeObject[],
  move: Move,
  context: CheckContext,
): Prose | undefined {
  const isKeptForOthers = (object: KubeObject): boolean =>
    ['other-clusters', 'shared-class'].includes(move.kept.get(object)?.because ?? '');
  const stays = (object: KubeObject): boolean =>
    move.groups.has(object) ? isKeptForOthers(object) : !move.blocked.has(object) && !context.lost().has(object);
  const user = context.referencesTo(pool).find(({ from }) => stays(from))?.from;
  if (user) return say`${user} stays and uses it`;
  if (isKeptForOthers(pool)) return say`Clusters that stay use it too`;
  // A dump of one namespace holds the Clusters of the others, but not their address claims.
  const unseen = stayingClusters.find((cluster) => context.ownedBy(cluster).length === 0);
  return unseen && move.graph.inventory.isClusterScoped(pool)
    ? say`${unseen} stays, and only a dump with ${{ code: '-A' }} can show that it does not use it`
    : undefined;
}

function useInLaterWave(
  pool: KubeObject,
  waveOf: ReadonlyMap<string, number>,
  context: CheckContext,
): Prose | undefined {
  const users = (waveOf.size > 0 ? context.referencesTo(pool) : [])
    .flatMap(({ from }) => clusterOf(from, context) ?? [])
    .filter((cluster) => context.planned.has(cluster));
  const waves = groupBy(users, ({ name }) => waveOf.get(name) ?? 0);
  const [last] = waves.get(Math.max(...waves.keys())) ?? [];
  return last && waves.size > 1 ? say`${last} uses it in the source until a later wave` : undefined;
}

const poolFinding = (object: KubeObject, severity: Severity, title: Prose, message: Prose, advice: Prose): Finding =>
  findingOn(object, 'shared-pool', {
    severity,
    cause: `shared pool ${severity}`,
    title,
    message,
    advice,
  });

/** A pool sees only the addresses in its own cluster, so two copies can hand out the same one. */
export const sharedPool = ofMove((move, context) => {
  const { graph, groups, kept } = move;
  const { inventory } = graph;
  const pools = inventory.groupKinds.flatMap((groupKind) => {
    const objects = inventory.ofKind(groupKind);
    return objects[0] && isAddressPool(objects[0]) ? objects : [];
  });
  if (pools.length === 0) return [];
  const stayingClusters = context.byId().filter((one) => one.groupKind === CLUSTER && !groups.has(one));
  const waveOf = new Map(move.waves.flatMap((names, wave) => names.map((name) => [name, wave] as const)));
  return pools.flatMap((pool): Finding[] => {
    const inLaterWave = useInLaterWave(pool, waveOf, context);
    if (groups.has(pool) && !kept.has(pool) && !inLaterWave) return [];
    const inSource = inLaterWave ?? useInSource(pool, stayingClusters, move, context);
    const isUsedInTarget =
      kept.get(pool)?.because === 'other-clusters' || context.referencesTo(pool).some(({ from }) => groups.has(from));
    // This also applies if the pool stays, since the target will need a copy.
    if (inSource && isUsedInTarget)
      return [
        poolFinding(
          pool,
          'error',
          say`Both clusters will draw from one address pool`,
          say`Both clusters may hand out the same address of ${pool}, since each copy knows only of its own cluster's addresses. Objects that move use it, and ${inSource}.`,
          say`Move all its Clusters together, or give the two copies ranges that do not overlap.`,
        ),
      ];
    if (!groups.has(pool)) return [];
    const isSourceLeftEmpty = stayingClusters.length === 0 && (graph.isPredicted || wasListed(inventory, CLUSTER));
    return [
      poolFinding(
        pool,
        (inSource || isUsedInTarget) && !isSourceLeftEmpty ? 'warning' : 'note',
        say`An address pool will be in both clusters`,
        say`${pool} is copied, and kept in the source. The input does not show it in use on both sides, but if it ever is, both may hand out the same address.`,
        say`After the move, use it in one cluster only, or give the two copies ranges that do not overlap.`,
      ),
    ];
  });
});
