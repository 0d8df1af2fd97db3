import { stepsOfRule } from '../../kube/fieldPath';
import type { KubeObject } from '../../kube/object';
import { groupBy, sortedBy } from '../../util/collections';
import { textAt } from '../../util/json';
import { say } from '../../util/prose';
import { mayYetMove } from '../causes';
import { ofMove } from '../context';
import type { Finding } from '../finding';
import { howItStays, staying } from './leftBehind';

/** Hosts and the like, which a controller picks from its namespace. No field names them until one is taken. */
export const pooled = ofMove((move, context) => {
  const { graph } = move;
  const { inventory } = graph;
  const keyOf = (object: KubeObject, path: string | undefined): string =>
    `${graph.namespaceOf(object)}/${path ? textAt(object.body, ...stepsOfRule(path)) : '*'}`;
  const findings = new Map<KubeObject, Finding>();
  for (const groupKind of inventory.groupKinds.sort().reverse()) {
    for (const { to, sharing } of inventory.catalogue.of(groupKind).picksFrom) {
      const movers = sortedBy(
        inventory.ofKind(groupKind).filter((one) => context.arrives(one)),
        ({ id }) => id,
      );
      const pickers = groupBy(movers, (one) => keyOf(one, sharing?.own));
      for (const object of inventory.ofKind(to).filter((one) => context.isUnclaimed(one))) {
        const key = keyOf(object, sharing?.theirs);
        const from = key.endsWith('/') ? undefined : pickers.get(key)?.[0];
        if (!from) continue;
        const how = sharing ? say`by its ${{ code: sharing.own }}` : say`in its namespace`;
        findings.set(object, {
          code: 'left-behind',
          severity: mayYetMove(object, move, context) ? 'note' : sharing ? 'error' : 'warning',
          object,
          related: [from],
          chain: [[object, from]],
          ...staying(object, { from, path: sharing?.own ?? '' }, move, context),
          message: say`The target will not have ${object}, which the controller of ${from} may pick from those ${how}. ${howItStays(object, move)}`,
        });
      }
    }
  }
  return [...findings.values()];
});
