import { PAUSED_ANNOTATION } from '../../clusterctl/pausing';
import { CLUSTER_CLASS } from '../../kube/kinds';
import { say } from '../../util/prose';
import { ofMove } from '../context';
import { type Finding, findingOn } from '../finding';
import { addressOf, kubectl } from '../fixes/kubectl';

/** clusterctl pauses each ClusterClass in the source, and never unpauses one that it keeps there. */
export const staysPaused = ofMove(({ discovery, graph, groups, kept }) =>
  discovery
    .seenOfKind(CLUSTER_CLASS)
    .filter(
      (object) => groups.has(object) && kept.has(object) && discovery.spared.size === 0 && !discovery.inBackup(object),
    )
    .map(
      (object): Finding =>
        findingOn(object, 'stays-paused', {
          severity: 'note',
          cause: `stays-paused ${object.id}`,
          title: say`${object} will stay paused in the source`,
          message: say`Stock clusterctl will leave ${object} paused in the source, so a later move of a Cluster that uses it will refuse to start. It pauses the class, keeps it because it is shared, and unpauses only the copy in the target. ${{ code: 'moveorder move' }} does not.`,
          advice: say`After the move, run this against the source: ${{ code: kubectl('annotate', addressOf(object, graph), `${PAUSED_ANNOTATION}-`) }}`,
        }),
    ),
);
