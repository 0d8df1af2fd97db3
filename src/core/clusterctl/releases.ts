// Where releases of clusterctl differ. The rest of this folder describes the latest.

import { compareVersions, validate } from 'compare-versions';
import type { Inventory } from '../graph/inventory';
import { coreAmong, providersIn } from '../kube/providerRecords';

/** The first releases with each behaviour, backports first. From the history of mover.go and objectgraph.go. */
const SINCE = {
  readsProviderSecrets: ['v1.4.9', 'v1.5.4', 'v1.6.0'],
  waitsForBlockMove: ['v1.6.0'],
  refusesPaused: ['v1.12.0'],
  survivesCycles: ['v1.12.11', 'v1.13.5', 'v1.14.0'],
} as const;
export type Behaviour = keyof typeof SINCE;

/** Whether a live Move Order run read this input, so that no clusterctl is involved. Only such a reading is whole. */
export const isOwnRun = (inventory: Inventory): boolean => inventory.records().some(({ isWhole }) => isWhole);

/** The clusterctl that goes with the cluster's Cluster API. Empty if the input does not show it. */
export function releaseFor(inventory: Inventory): string {
  const version = isOwnRun(inventory) ? '' : (coreAmong(providersIn(inventory))?.version ?? '');
  return validate(version) ? version : '';
}

const seriesOf = (version: string): string => version.replace(/^v/, '').split('.', 2).join('.');

/** An unknown release is taken for the latest. */
export function does(release: string, behaviour: Behaviour): boolean {
  const firsts: readonly string[] = SINCE[behaviour];
  const first = firsts.find((one) => seriesOf(one) === seriesOf(release)) ?? firsts.at(-1);
  return !release || !first || compareVersions(release.replace(/-.*/, ''), first) >= 0;
}
