import { cluster, object, ownedBy } from './support';

/** Clusters `c1000` and up, each with a MachineSet, two Machines and a kubeconfig. The last is paused, for a finding. */
export function fleet(count) {
  const apiVersion = 'cluster.x-k8s.io/v1beta1';
  return Array.from({ length: count }, (_, at) => {
    const name = `c${1000 + at}`;
    const owner = { ...cluster(name), spec: { paused: at === count - 1 } };
    const set = object('MachineSet', `${name}-set`, { apiVersion, uid: `${name}-set`, ...ownedBy(owner) });
    const machines = ['blue', 'green'].map((pool) =>
      object('Machine', `${name}-${pool}`, { apiVersion, uid: `${name}-${pool}`, labels: { pool }, ...ownedBy(set) }),
    );
    return [owner, set, ...machines, object('Secret', `${name}-kubeconfig`, { uid: `${name}-kubeconfig` })];
  }).flat();
}
