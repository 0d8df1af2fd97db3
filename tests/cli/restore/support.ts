import { expect } from 'vitest';
import { moveorder, startMoveorder } from '../../support/cli';
import { fileWith } from '../../support/scratch';
import { pluralOf } from '../../support/servers/objects';

export const pipelineFile = (...steps) =>
  fileWith('steps.yaml', { apiVersion: 'moveorder/v1', kind: 'MutatorPipeline', steps });

export const startRestore = (args, options) => startMoveorder(['restore', ...args], options);

/** The creates that `moveorder plan` promises, as the audit log would have them. */
export function plannedCreates(path, ...flags) {
  const { lanes } = JSON.parse(moveorder(['plan', path, '-o', 'json', ...flags]).stdout);
  return lanes.flatMap(({ objects }) =>
    objects.map(({ id }) => `create ${id.replace(/^([^./]+)[^/]*/, (_, kind) => pluralOf(kind))} 201`),
  );
}

export const createsIn = (writes) =>
  writes.filter((write) => write.startsWith('create ') && !write.includes(' namespaces/'));

/** The objects as the cluster has them. Each ownerReference has to resolve, and uids give way to names. */
export async function stateOf(cluster, objects) {
  const live = await Promise.all(objects.map((object) => cluster.get(object)));
  expect(objects.filter((_, at) => !live[at]).map(({ metadata }) => metadata.name)).toEqual([]);
  const byUid = new Map(live.map((one) => [one.metadata.uid, one]));
  for (const [at, { metadata }] of live.entries()) {
    const { ownerReferences = [] } = metadata;
    expect(ownerReferences).toHaveLength(objects[at].metadata.ownerReferences?.length ?? 0);
    for (const { uid, apiVersion, kind, name } of ownerReferences) {
      expect(byUid.get(uid)).toMatchObject({ apiVersion, kind, metadata: { name } });
      expect([metadata.namespace, undefined]).toContain(byUid.get(uid).metadata.namespace);
    }
  }
  const named = JSON.stringify(live).replace(/[\da-f-]{36}/g, (uid) =>
    byUid.has(uid) ? `new ${byUid.get(uid).kind} ${byUid.get(uid).metadata.name}` : uid,
  );
  return JSON.parse(named, (key, value) =>
    ['resourceVersion', 'creationTimestamp', 'time'].includes(key) ? undefined : value,
  );
}
