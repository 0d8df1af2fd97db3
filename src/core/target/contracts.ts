// Whether the two sides' Cluster API contracts are compatible.

import { compareVersions, validate } from 'compare-versions';
import { type Finding, findingOn } from '../findings/finding';
import type { Inventory } from '../graph/inventory';
import { isConverted } from '../kube/conversion';
import { servedVersionsOf, storageVersionOf } from '../kube/crdVersions';
import { CLUSTER } from '../kube/kinds';
import { isCluster, type KubeObject } from '../kube/object';
import { coreAmong, providersIn } from '../kube/providerRecords';
import { groupBy } from '../util/collections';
import { listed, say } from '../util/prose';
import { ownMoveFix } from './providers';
import type { Sides } from './sides';

interface Contract {
  /** Also the version at which Clusters are stored. */
  name: string;
  /** The first release of Cluster API that has it, and the first that no longer serves its version. */
  since: string;
  unservedSince?: string;
  /** The releases of clusterctl that work with it. */
  clusterctl: string;
  /** An earlier contract whose providers it still works with. */
  accepts?: string;
}

const CONTRACTS: readonly Contract[] = [
  { name: 'v1alpha3', since: 'v0.3.0', unservedSince: 'v1.5.0', clusterctl: 'v0.3' },
  { name: 'v1alpha4', since: 'v0.4.0', unservedSince: 'v1.6.0', clusterctl: 'v0.4' },
  { name: 'v1beta1', since: 'v1.0.0', clusterctl: 'v1.0 to v1.10' },
  { name: 'v1beta2', since: 'v1.11.0', clusterctl: 'v1.11 and later', accepts: 'v1beta1' },
];

const named = (version: string | undefined): Contract | undefined => CONTRACTS.find(({ name }) => name === version);

function coreIsAtLeast(inventory: Inventory, release: string | undefined): boolean {
  const version = coreAmong(providersIn(inventory))?.version.replace(/-.*/, '') ?? '';
  return release !== undefined && validate(version) && compareVersions(version, release) >= 0;
}

/** From the Cluster CRD's storage version, or else from the release, or else from an unconverted Cluster. */
function contractOf(inventory: Inventory): Contract | undefined {
  const stored = storageVersionOf(inventory.crdOf(CLUSTER));
  if (stored) return named(stored);
  return (
    CONTRACTS.findLast(({ since }) => coreIsAtLeast(inventory, since)) ??
    named(inventory.ofKind(CLUSTER).find((one) => one.uid !== '' && !isConverted(one))?.version)
  );
}

function serves(inventory: Inventory, { name, unservedSince }: Contract): boolean {
  return servedVersionsOf(inventory.crdOf(CLUSTER))?.includes(name) ?? !coreIsAtLeast(inventory, unservedSince);
}

/** `CheckCAPIContract` (inventory.go) wants one contract on both sides. It is a warning if Move Order can move. */
export function contractSkew(sides: Sides): Finding[] {
  const { target, context, planned } = sides;
  const { inventory } = context.graph;
  const [ours, theirs] = [contractOf(inventory), contractOf(target)];
  const cluster = planned.find(isCluster);
  if (!ours || !theirs || ours === theirs || !cluster) return [];
  const isBackwards = CONTRACTS.indexOf(theirs) < CONTRACTS.indexOf(ours);
  const isPossible = !isBackwards && serves(target, ours);
  // A restore checks only the target, and unserved kinds have their own finding.
  if (context.inBackup(cluster) && isPossible) return [];
  const upgrade = (side: string): string => `Upgrade the ${side}'s providers until both sides have the same contract.`;
  return [
    findingOn(coreAmong(providersIn(inventory))?.object ?? cluster, 'target-provider', {
      cause: 'contract',
      title: say`No release of clusterctl can move from ${ours.name} to ${theirs.name}`,
      message: say`Every release of clusterctl will refuse one of the two clusters. The source stores Clusters as ${{ code: ours.name }}, which takes clusterctl ${ours.clusterctl}, and the target as ${{ code: theirs.name }}, which takes ${theirs.clusterctl}. The target ${isPossible ? 'converts' : 'cannot take'} what the source has.`,
      ...(isPossible
        ? { severity: 'warning', fixes: () => [ownMoveFix(sides)], advice: say`${upgrade('source')}` }
        : { advice: say`${upgrade(isBackwards ? 'target' : 'source')}` }),
    }),
  ];
}

const CONTRACT_LABEL = /^cluster\.x-k8s\.io\/(v\d+(?:(?:alpha|beta)\d+)?)$/;

const contractsOn = (crd: KubeObject | undefined): string[] =>
  Object.keys(crd?.labels ?? {}).flatMap((key) => CONTRACT_LABEL.exec(key)?.[1] ?? []);

/** Cluster API finds the version at which to read a provider's object by a label on its CRD. */
export function foreignContracts(sides: Sides): Finding[] {
  const { target, context } = sides;
  const core = contractOf(target);
  if (!core) return [];
  const isReadByCore = (object: KubeObject): boolean =>
    context.referencesTo(object).some(({ from }) => from.group === 'cluster.x-k8s.io');
  return [...groupBy(sides.planned, (one) => sides.sent(one).groupKind)].flatMap(([groupKind, objects]) => {
    const offered = contractsOn(target.crdOf(groupKind));
    if (offered.length === 0 || offered.some((one) => one === core.name || one === core.accepts)) return [];
    return objects.filter(isReadByCore).map((object) =>
      findingOn(object, 'target-provider', {
        cause: `provider contract ${object.group}`,
        title: say`A provider in the target does not fit the target's Cluster API`,
        message: say`The target's Cluster API cannot read ${object}. It has the contract ${{ code: core.name }}, and the CRD of that kind is labelled for ${listed(offered)}.`,
        advice: say`Install a release of that provider for ${{ code: core.name }} in the target.`,
      }),
    );
  });
}
