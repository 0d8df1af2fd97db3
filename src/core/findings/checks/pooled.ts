import { stepsOfRule } from '../../kube/fieldPath';
import { matchesLabelSelector } from '../../kube/labelSelector';
import type { KubeObject } from '../../kube/object';
import { groupBy, sortedBy } from '../../util/collections';
import { isMapping, type Json, textAt, valueAt } from '../../util/json';
import { say } from '../../util/prose';
import { mayYetMove } from '../causes';
import { ofMove } from '../context';
import { type Finding, findingOn } from '../finding';
import { howItStays, staying } from './leftBehind';

/** Finds spare hosts and the like that stay. A controller picks them by itself, so no field names them yet. */
export const pooled = ofMove((move, context) => {
  const { graph } = move;
  const { inventory } = graph;
  const at = ({ body }: KubeObject, path: string): Json | undefined => valueAt(body, ...stepsOfRule(path));
  const findings = new Map<KubeObject, Finding>();
  for (const groupKind of inventory.groupKinds.sort().reverse()) {
    for (const { to, sharing, selector } of inventory.catalogue.of(groupKind).picksFrom) {
      const isGlobal = inventory.scopeOf(to) === 'cluster';
      const keyOf = (object: KubeObject, path: string | undefined): string =>
        `${isGlobal ? '' : graph.namespaceOf(object)}/${path ? textAt(object.body, ...stepsOfRule(path)) : '*'}`;
      const movers = sortedBy(
        inventory.ofKind(groupKind).filter((one) => context.arrives(one)),
        ({ id }) => id,
      );
      // Keep one of each set of objects that pick alike, so that a fleet is not searched for every host.
      const alike = groupBy(movers, (one) => JSON.stringify([keyOf(one, sharing?.own), selector && at(one, selector)]));
      const pickers = groupBy(
        Array.from(alike.values(), ([first]) => first),
        (one) => keyOf(one, sharing?.own),
      );
      for (const object of inventory.ofKind(to).filter((one) => context.isUnclaimed(one))) {
        const key = keyOf(object, sharing?.theirs);
        const selects = (one: KubeObject): boolean =>
          !selector || (isMapping(at(one, selector)) && matchesLabelSelector(at(one, selector), object.labels));
        const from = key.endsWith('/') ? undefined : pickers.get(key)?.find(selects);
        if (!from) continue;
        const path = selector ?? sharing?.own;
        const how = path ? say` by its ${{ code: path }}` : isGlobal ? '' : ' from those in its namespace';
        findings.set(
          object,
          findingOn(object, 'left-behind', {
            severity: mayYetMove(object, move, context) ? 'note' : path ? 'error' : 'warning',
            related: [from],
            chain: [[object, from]],
            ...staying(object, { from, path: path ?? '' }, move, context),
            message: say`The target will not have ${object}, which the controller of ${from} may pick${how}. ${howItStays(object, move)}`,
          }),
        );
      }
    }
  }
  return [...findings.values()];
});
