import { assumptionsOf } from '../clusterctl/assumptions';
import type { Move } from '../clusterctl/move';
import { simulateMove } from '../clusterctl/move';
import { explainMove, refuseMove } from '../clusterctl/whyMoved';
import type { StayCause } from '../clusterctl/whyNotMoved';
import { explainStay, remedyFor, stayCause } from '../clusterctl/whyNotMoved';
import { isLink } from '../graph/link';
import type { KubeObject } from '../kube/object';
import type { Exclusion, Strategy } from './assignment';
import { numberedLanes } from './numbered';

const CARD_LABELS: Record<StayCause, string> = {
  aborted: 'move aborts',
  skipped: 'skipped',
  'built-in': 'kind not seen',
  'unlabelled-crd': 'kind not seen',
  'unknown-crd': 'CRD unknown',
  'other-namespace': 'other namespace',
  'other-cluster': 'not chosen',
  unselected: 'not selected',
};

function exclusionOf(object: KubeObject, simulated: Move): Exclusion {
  const cause = stayCause(object, simulated);
  return {
    object,
    label: simulated.blocked.get(object)?.cycle ? 'owner cycle' : CARD_LABELS[cause],
    unexpected: cause === 'skipped' || cause === 'aborted',
    reason: () => explainStay(object, simulated),
    remedy: () => remedyFor(object, cause, simulated),
  };
}

export const moveGroups: Strategy = {
  laneWord: 'group',
  verb: 'move',
  excludedLane: 'Not moved',
  caveat: 'Stock clusterctl keeps these groups, but shuffles inside each.',
  assign(inventory, options) {
    const simulated = simulateMove(inventory, options);
    const { graph, groups, ownership } = simulated;
    const excluded: Exclusion[] = inventory.managed
      .filter((object) => !groups.has(object))
      .map((object) => exclusionOf(object, simulated));
    return {
      graph,
      lanes: numberedLanes('Group', inventory.objects, groups),
      excluded,
      assumptions: assumptionsOf(simulated, options),
      linksOf: (object) => ownership.ownersOf(object).filter(isLink),
      explain: (object) => explainMove(object, simulated),
      refuse: (object, from, to) => refuseMove(object, from, to, simulated),
      move: simulated,
    };
  },
};
