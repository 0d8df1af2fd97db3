import type { CheckContext } from '../context';
import { CleanUps } from './cleanUp';
import { clusterRisks } from './clusters';
import { Controllers } from './controllers';
import type { DeletionRisk } from './hazard';
import { outliving } from './need';
import { Teardown } from './teardown';
import { gateRisks } from './webhooks';

export function deletionRisks(context: CheckContext): DeletionRisk[] {
  const teardown = Teardown.of(context);
  const [controllers, cleanUps] = [new Controllers(teardown), new CleanUps(teardown)];
  // By id, so that the findings of each edit are nearly sorted.
  const finalizing = context.byId().flatMap((user) => {
    if (!teardown.present().has(user)) return [];
    // `clusterRisks` covers what the parts of a Cluster read.
    const own = teardown.clusterAbove(user) ? [] : cleanUps.needsOf(user);
    return outliving(user, [...controllers.needsOf(user), ...own], teardown);
  });
  return [...finalizing, ...clusterRisks(teardown), ...gateRisks(teardown, controllers)];
}
