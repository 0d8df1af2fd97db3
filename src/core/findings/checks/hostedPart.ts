import { isSetAt } from '../../kube/fieldPath';
import { say } from '../../util/prose';
import { ofMove } from '../context';
import { type Finding, findingOn } from '../finding';

/** Finds workload clusters that partly run in the management cluster, as objects that no move carries. */
export const hostedPart = ofMove(({ graph: { inventory }, groups }) =>
  inventory.groupKinds.flatMap((groupKind) => {
    const { hosts } = inventory.catalogue.of(groupKind);
    if (!hosts) return [];
    return inventory
      .ofKind(groupKind)
      .filter((object) => groups.has(object) && !(hosts.unless && isSetAt(object.body, hosts.unless)))
      .map(
        (object): Finding =>
          findingOn(object, 'hosted-part', {
            cause: `hosted ${groupKind}`,
            title: say`${object.kind} objects run part of their Cluster in the source`,
            message: say`Part of the workload cluster of ${object} runs in this management cluster, and no move carries that part. ${hosts.outcome}`,
            advice: say`Back that part up and migrate it by the provider's own means, or leave this Cluster out with ${{ code: '--cluster' }}.`,
          }),
      );
  }),
);
