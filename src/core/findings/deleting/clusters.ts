// A Cluster deletes its Machines first, then its control plane, then its infrastructure. Any other order strands them.

import { CLUSTER, CLUSTER_CLASS } from '../../kube/kinds';
import { isClusterApiGroup } from '../../kube/knownKinds';
import type { KubeObject } from '../../kube/object';
import { groupBy } from '../../util/collections';
import { say } from '../../util/prose';
import { isStated } from '../context';
import { credentialsOf, needsOfReads } from './cleanUp';
import type { DeletionRisk } from './hazard';
import { type NeedTerms, outliving } from './need';
import type { Teardown } from './teardown';

const HOLDERS = ['Machine', 'MachineSet', 'MachineDeployment', 'MachinePool'].map((kind) => `${kind}.cluster.x-k8s.io`);

const TERMS = {
  cause: 'cluster parts',
  title: say`A Cluster's infrastructure or credentials can go before its Machines`,
  severity: 'error',
  outcome: 'stay Terminating, with what it has made left running',
  ifKept: { severity: 'error', outcome: 'stop working' },
} as const satisfies Partial<NeedTerms>;

const isInfrastructure = ({ group }: KubeObject): boolean =>
  isClusterApiGroup(group) && group.includes('infrastructure.');

function risksOf(cluster: KubeObject, workers: readonly KubeObject[], teardown: Teardown): DeletionRisk[] {
  const { graph } = teardown;
  const named = (object: KubeObject): KubeObject[] =>
    graph.referencesOf(object).flatMap((one) => (isStated(one) && one.to) || []);
  const partAt = (path: string) => graph.referencesOf(cluster).find((one) => one.path === path);
  const [infrastructureRef, controlPlaneRef] = [partAt('spec.infrastructureRef'), partAt('spec.controlPlaneRef')];
  const [infrastructure, controlPlane] = [infrastructureRef?.to, controlPlaneRef?.to];
  const hasMachines = (plane: KubeObject): boolean =>
    graph.referencesOf(plane).some(({ address }) => address.groupKind.includes('MachineTemplate.')) ||
    plane.kind === 'KubeadmControlPlane';
  // If the input lacks the control plane, the Cluster stands in for its Machines.
  const isSketched = controlPlaneRef
    ? !controlPlane
    : partAt('spec.topology.class') || partAt('spec.topology.classRef');
  const holders = [
    ...(controlPlane && hasMachines(controlPlane) ? [controlPlane] : []),
    ...workers,
    ...(isSketched ? [cluster] : []),
  ];
  const parts = [infrastructure, controlPlane].filter((one) => one !== undefined);

  const classes = named(cluster).filter(({ groupKind }) => groupKind === CLUSTER_CLASS);
  const readers = new Set([...parts, ...[...holders, ...classes].flatMap(named).filter(isInfrastructure)]);
  const credentials = needsOfReads(
    [...readers].flatMap((one) => credentialsOf(one, teardown)),
    { ...TERMS, why: (needed) => say`The provider needs ${needed} in order to take down what it made for ${cluster}.` },
    teardown,
  );
  const why: NeedTerms['why'] = (needed) => say`The Machines of ${cluster} cannot be taken down without ${needed}.`;
  const ground = needsOfReads(
    infrastructure ? [{ object: infrastructure, isGuarded: false }] : [],
    { ...TERMS, why },
    teardown,
  );
  // KubeadmControlPlane waits for the workers by itself. Other control planes are not known to.
  const isGuarded = controlPlane?.kind === 'KubeadmControlPlane';
  const plane = needsOfReads(
    controlPlane ? [{ object: controlPlane, isGuarded }] : [],
    { ...TERMS, why, severity: isGuarded ? 'error' : 'warning' },
    teardown,
  );
  return [
    ...holders.flatMap((one) =>
      outliving(one, [...ground, ...credentials, ...(one === controlPlane ? [] : plane)], teardown),
    ),
    ...parts.filter((one) => !holders.includes(one)).flatMap((one) => outliving(one, credentials, teardown)),
  ];
}

export function clusterRisks(teardown: Teardown): DeletionRisk[] {
  const workers = groupBy(teardown.ofKinds(HOLDERS), (one) => teardown.clusterAbove(one));
  return teardown.ofKinds([CLUSTER]).flatMap((cluster) => risksOf(cluster, workers.get(cluster) ?? [], teardown));
}
