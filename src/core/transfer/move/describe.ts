import { CLUSTER } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import { WHERE } from '../../target/halfMoved';
import { formatNumber, listed, plainText } from '../../util/prose';
import type { Cargo } from './cargo';
import type { Round } from './round';

const namesOf = (objects: readonly KubeObject[]): string =>
  plainText(
    listed(
      objects.map(({ name }) => name),
      10,
    ),
  );

/** The Clusters that a round is about, wherever they are by now. */
export function clustersIn({ cargo, interruption }: Round): KubeObject[] {
  return [...cargo.map(({ source }) => source), ...(interruption?.gone ?? [])].filter(
    ({ groupKind }) => groupKind === CLUSTER,
  );
}

/** What is about to be done, a line for each fact. */
export function describeRound(round: Round): string[] {
  const { cargo, creates, interruption, phase, batches } = round;
  const clusters = clustersIn(round);
  const count = (test: (one: Cargo) => boolean): number => cargo.filter(test).length;
  const namespaces = creates.flatMap((step) => ('name' in step ? step.name : []));
  const counts = Object.entries(
    phase === 'rollback'
      ? {
          'to remove from the target': batches.flat().filter(({ action }) => action === 'remove').length,
          // clusterctl marks nothing, so what belongs to no Cluster or class cannot be told for its copy.
          'to leave there, as they may be its own': count(({ state }) => state === 'reused'),
        }
      : {
          'to create': count(({ state }) => state === 'missing' || state === 'ending'),
          'to reuse': count(({ state }) => state === 'reused'),
          'there already': count(({ state }) => ['copied', 'unfinished', 'outdated'].includes(state)),
          'to delete from the source': count(({ isKept }) => !isKept),
          'to keep in the source': count(({ isKept }) => isKept),
        },
  ).flatMap(([what, number]) => (number > 0 ? `${formatNumber(number)} ${what}` : []));
  return [
    interruption !== undefined && `Found:       a move that stopped ${WHERE[interruption.stage]}`,
    `Clusters:    ${clusters.length}${clusters.length > 0 ? ` (${namesOf(clusters)})` : ''}`,
    counts.length > 0 && `Objects:     ${counts.join(', ')}`,
    namespaces.length > 0 && phase !== 'rollback' && `Namespaces:  ${namespaces.join(', ')} to create`,
  ].filter((line) => line !== false);
}
