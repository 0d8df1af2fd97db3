import { looksLikeMove } from '../clusterctl/labels';
import type { Move } from '../clusterctl/move';
import { CLUSTER } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import type { StrategyName } from '../lanes/options';
import { listed, plainText } from '../util/prose';
import type { CheckContext } from './context';

/** Why a plan carries nothing worth a verdict, and the settings under which it would. */
export interface NothingToMove {
  why: string;
  offers: ({ namespace: string } | { lanes: StrategyName })[];
}

const OFFERED_NAMESPACES = 3;

function whyNothingMoves(
  { namespaces, discovery, abort, selected, graph: { inventory } }: Move,
  what: string,
): NothingToMove {
  const holders = namespaces.filter(({ name, clusters }) => clusters > 0 && name !== discovery.namespace);
  const names = plainText(listed(holders.map(({ name }) => name)));
  if (abort) return { why: `${what}, because clusterctl aborts.`, offers: [] };
  if (holders.length > 0 && discovery.seenOfKind(CLUSTER).length === 0) {
    return {
      why: `${what}, because the move takes namespace ${discovery.namespace} and the Clusters are in ${names}.`,
      offers: holders.slice(0, OFFERED_NAMESPACES).map(({ name }) => ({ namespace: name })),
    };
  }
  if (inventory.records().length > 0 && !inventory.ofKind(CLUSTER).some((one) => discovery.inScope(one)))
    return {
      why: `${what}, because the dump has no Cluster${discovery.namespace && ` in namespace ${discovery.namespace}`}.`,
      offers: [],
    };
  if (inventory.ofKind(CLUSTER).length > 0 || selected.size > 0)
    return { why: `${what}. The lane "Not moved" says why.`, offers: [] };
  const [best] = namespaces;
  if (looksLikeMove(inventory) && best && best.name !== discovery.namespace)
    return {
      why: `${what}, because the move takes namespace ${discovery.namespace}.`,
      offers: [{ namespace: best.name }],
    };
  return {
    why: `${what}, because the input has no Cluster, and nothing in it that clusterctl sees has a move label.`,
    offers: [{ lanes: 'references' }],
  };
}

export function nothingToMoveIn({
  assignment: { move, deletes },
  graph: { inventory },
  planned,
}: CheckContext): NothingToMove | undefined {
  if (inventory.objects.length === 0) return { why: 'Nothing was checked, because no object is loaded.', offers: [] };
  if (!move) {
    if (planned.size > 0) return undefined;
    const why = deletes
      ? 'Nothing would be deleted, because this tool keeps every object.'
      : 'Nothing would be created, because this tool skips every object.';
    return { why, offers: [{ lanes: 'references' }] };
  }
  if (planned.size === 0) return whyNothingMoves(move, 'Nothing would move');
  // Shared identities move even if the namespace is mistyped, so they do not show that it is right.
  const isHere = (object: KubeObject): boolean => move.graph.namespaceOf(object) === move.discovery.namespace;
  const isElsewhere =
    move.discovery.namespace !== '' && inventory.ofKind(CLUSTER).length > 0 && !planned.objects.some(isHere);
  return isElsewhere && !move.isBackup ? whyNothingMoves(move, 'No Cluster would move') : undefined;
}
