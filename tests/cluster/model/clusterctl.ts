// The writes of stock `clusterctl move`, one at a time, so that a test can stop it anywhere.
import { sequenceOf } from '../../../src/core/plan/plan';
import { merged } from '../../../src/core/util/json';
import { analysisOf } from '../../support/planning';
import { PAUSED } from './fleet';
import { idOf } from './server';

const pausing = ({ kind }, on) =>
  kind === 'Cluster' ? { spec: { paused: on || null } } : { metadata: { annotations: { [PAUSED]: on ? '' : null } } };

/** Each is `[phase, write]`. */
export function clusterctlWrites({ source, target }) {
  const { plan } = analysisOf(source.all(), { namespace: 'fleet' });
  const objects = sequenceOf(plan);
  const roots = (...kinds) => kinds.flatMap((kind) => objects.filter((one) => one.kind === kind));
  const patch = (server, id, change) => server.objects.has(id) && server.store(merged(server.objects.get(id), change));
  const uids = new Map();
  const create = ({ id }) => {
    const { status: _, ...original } = source.objects.get(id);
    const ownerReferences =
      original.metadata.ownerReferences?.map((owner) => ({ ...owner, uid: uids.get(owner.uid) })) ?? null;
    uids.set(original.metadata.uid, target.add(merged(original, { metadata: { ownerReferences } })).metadata.uid);
  };
  const annotate = (current) =>
    source.store({
      ...current,
      metadata: { ...current.metadata, annotations: { 'clusterctl.cluster.x-k8s.io/delete-for-move': '' } },
    });
  const deletion = ({ id }) => [
    () => annotate(source.objects.get(id)),
    () => patch(source, id, { metadata: { deletionTimestamp: 'now' } }),
    ...(source.objects.get(id).metadata.finalizers
      ? [() => patch(source, id, { metadata: { finalizers: null } })]
      : []),
  ];
  const namespace = source.all('Namespace').find((one) => idOf(one) === 'Namespace//fleet');
  return Object.entries({
    pause: roots('Cluster', 'ClusterClass').map((one) => () => patch(source, one.id, pausing(one, true))),
    create: [() => target.add(namespace), ...objects.map((one) => () => create(one))],
    delete: objects
      .toReversed()
      .filter((one) => !plan.assignment.move.kept.has(one))
      .flatMap(deletion),
    unpause: roots('ClusterClass', 'Cluster').map((one) => () => patch(target, one.id, pausing(one, false))),
  }).flatMap(([phase, writes]) => writes.map((write) => [phase, write]));
}
