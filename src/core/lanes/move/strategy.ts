import { describesCluster } from '../../graph/inventory';
import { isLink } from '../../graph/link';
import type { Exclusion, Strategy } from '../assignment';
import { numberedLanes } from '../numbered';
import { analyseMove } from './analysis';
import { assumptionsOf } from './assumptions';
import { explainMove, refuseMove } from './whyMoved';
import { exclusionOf } from './whyNotMoved';

export const move: Strategy = {
  title: 'clusterctl move',
  laneWord: 'group',
  verb: 'move',
  excludedLane: 'Not moved',
  caveat: 'Stock clusterctl keeps these groups, but shuffles inside each.',
  assign(inventory, options) {
    const analysis = analyseMove(inventory, options);
    const { graph, groups, ownership } = analysis;
    const excluded: Exclusion[] = inventory.objects
      .filter((object) => !groups.has(object) && !describesCluster(object))
      .map((object) => exclusionOf(object, analysis));
    return {
      graph,
      lanes: numberedLanes('Group', inventory.objects, groups),
      excluded,
      assumptions: assumptionsOf(analysis, options),
      linksOf: (object) => ownership.ownersOf(object).filter(isLink),
      explain: (object) => explainMove(object, analysis),
      refuse: (object, from, to) => refuseMove(object, from, to, analysis),
      move: analysis,
    };
  },
};
