// Everybody else who acts in the two clusters. Each gets the world, and a number to choose by.
import { addTo, clusterFields, clusterId, DELETE_FOR_MOVE, machineId } from './fleet';
import { isImpostor, isPaused, placeless, runningIn } from './promises';
import { idOf, isTerminating } from './server';

const among = (items, pick) => items[pick % items.length];
const nameBy = (pick) => among(['a', 'b', 'c'], pick);
const named = (server, kind, name) =>
  server.all(kind).find(({ metadata }) => metadata.name === name && metadata.namespace !== 'other');
const IMPOSTOR = { annotations: { impostor: '' } };

/** Cluster API gives a running Cluster what it lacks. */
export function reconcile(world, server) {
  world.act(() => {
    for (const name of runningIn(server)) {
      const cluster = named(server, 'Cluster', name);
      const { namespace } = cluster.metadata;
      if (isTerminating(cluster) || isTerminating(server.objects.get(`Namespace//${namespace}`))) continue;
      if (!named(server, 'Secret', `${name}-ca`))
        addTo(server, `Secret/${namespace}/${name}-ca`, { ...IMPOSTOR, data: { text: 'new', 'tls.key': 'new' } });
    }
  });
}

/** GitOps makes a Cluster again that is gone from the source. */
export function applyAgain(world, name) {
  const { source } = world;
  if (source.objects.has(clusterId(name)) || isTerminating(source.objects.get('Namespace//fleet'))) return;
  world.act(() => addTo(source, clusterId(name), { ...clusterFields(name), ...IMPOSTOR }));
  reconcile(world, source);
}

export function unpause(world, server, name) {
  const cluster = named(server, 'Cluster', name);
  if (cluster && isPaused(cluster)) world.act(() => server.patch(idOf(cluster), { spec: { paused: null } }));
}

export function remove(world, server, kind, name, policy) {
  const object = named(server, kind, name);
  const before = world.held(server);
  if (object) world.act(() => server.remove(idOf(object), policy));
  const after = world.held(server);
  for (const key of server === world.source ? before.keys() : []) {
    if (!after.has(key)) world.discarded.add(key);
    // A later run cannot know that it ever existed.
    if (!after.has(key) && !world.held(world.target).has(key)) world.promises.forgone.add(key);
  }
}

/** It has to survive, in either cluster. */
export function addDependent(world, kind, owner) {
  const id = `${kind}/fleet/late`;
  if (!owner || isTerminating(owner) || world.promises.wanted.has(`${kind}/late`) || world.source.objects.has(id))
    return;
  if (isTerminating(world.source.objects.get('Namespace//fleet'))) return;
  world.act(() => world.promises.want(addTo(world.source, id, { owners: [owner] })));
}

/** No look can cover the instant before a delete. A Cluster needs none, since it is deleted so that its dependents stay. */
function ownerFor({ source }, pick) {
  const name = nameBy(pick);
  const isEarly =
    !source.all().some(({ metadata }) => DELETE_FOR_MOVE in (metadata.annotations ?? {})) &&
    source.all('Secret').filter((one) => /-boot$/.test(one.metadata.name)).length === 3;
  return source.objects.get(pick % 2 && isEarly ? machineId(`${name}-0`) : clusterId(name));
}

/** These do what a move has to carry along, or can simply mend. */
export const HARMLESS = {
  'edits a Secret': (world, pick) =>
    world.edit(`Secret/fleet/${nameBy(pick)}-${pick % 2 ? 'ca' : 'boot'}`, {
      data: { text: `edit ${world.requests}` },
    }),
  'removes a field': (world, pick) => world.edit(machineId(`${nameBy(pick)}-0`), { spec: { failureDomain: null } }),
  'writes statuses': (world) => {
    for (const server of [world.source, world.target])
      for (const one of [...server.all('Cluster'), ...server.all('Machine')])
        server.patch(idOf(one), { status: { seen: world.requests } });
  },
  'adds a dependent': (world, pick) =>
    addDependent(world, 'ConfigMap', world.source.objects.get(clusterId(nameBy(pick)))),
};

export const HARMFUL = {
  'adds a dependent that cannot move': (world, pick) => addDependent(world, 'ServiceAccount', ownerFor(world, pick)),
  'applies the source': (world) => ['a', 'b', 'c'].map((name) => applyAgain(world, name)),
  'unpauses the source': (world, pick) => unpause(world, world.source, nameBy(pick)),
  'unpauses the source, whose controllers act': (world, pick) => {
    unpause(world, world.source, nameBy(pick));
    reconcile(world, world.source);
  },
  'replaces the source with what Git has': (world, pick) => {
    const patch = { spec: { paused: null }, metadata: { annotations: { 'moveorder/move': null } } };
    world.act(() => world.source.patch(clusterId(nameBy(pick)), patch));
  },
  'unpauses the target': (world, pick) => unpause(world, world.target, nameBy(pick)),
  "deletes the source's Cluster": (world, pick) => remove(world, world.source, 'Cluster', nameBy(pick)),
  "deletes the target's Cluster": (world, pick) =>
    remove(world, world.target, 'Cluster', nameBy(pick), pick % 2 ? 'Foreground' : 'Background'),
  "deletes the source's CA": (world, pick) => remove(world, world.source, 'Secret', `${nameBy(pick)}-ca`),
  'deletes a copy': (world, pick) =>
    remove(world, world.target, 'Secret', `${nameBy(pick)}-${pick % 2 ? 'ca' : 'boot'}`),
  'takes the key from a copy': (world, pick) => {
    const copy = named(world.target, 'Secret', `${nameBy(pick)}-ca`);
    if (copy) world.act(() => world.target.patch(idOf(copy), { data: { 'tls.key': null } }));
  },
  "deletes the source's namespace": (world) => remove(world, world.source, 'Namespace', 'fleet'),
  'deletes the Lease': (world) => remove(world, world.source, 'Lease', 'moveorder'),
  'gives a copy a dependent of its own': (world, pick) => {
    const owner = named(world.target, 'Cluster', nameBy(pick));
    const id = `ServiceAccount/${owner?.metadata.namespace}/theirs`;
    if (!owner || isTerminating(owner) || world.target.objects.has(id)) return;
    world.act(() => world.foreign.push(addTo(world.target, id, { owners: [owner] })));
  },
};

/** What a person does about the errors of a run, following their advice. Gives the codes to ignore from now on. */
export function followAdvice(world, codes) {
  const { source, target, promises } = world;
  const discard = (server, one, policy) => {
    server.remove(idOf(one), policy);
    server.patch(idOf(one), { metadata: { finalizers: null } });
  };
  world.act(() => {
    if (codes.includes('recreated') || codes.includes('managed-twice'))
      for (const one of source.all().filter(isImpostor)) discard(source, one, 'Orphan');
    if (codes.includes('managed-twice'))
      for (const name of runningIn(source)) source.patch(clusterId(name), { spec: { paused: true } });
    if (codes.includes('changed'))
      for (const one of target.all('Secret').filter(({ metadata }) => metadata.name.endsWith('-ca')))
        target.patch(idOf(one), { data: { 'tls.key': one.data['tls.key'] ?? 'key' } });
    if (codes.includes('not-arrived')) {
      for (const one of target.all().filter(isTerminating)) discard(target, one, 'Orphan');
      for (const one of target.all('Cluster'))
        if (one.metadata.annotations?.['moveorder/move']) target.patch(idOf(one), { spec: { paused: true } });
    }
  });
  const ignored = codes.filter((code) =>
    /^(not-|garbage|move-aborts|stranded|left-behind|abandoned|paused|target-conflict)/.test(code),
  );
  if (ignored.includes('garbage-collected')) promises.wanted.delete('ServiceAccount/late');
  // Whoever gives these to --ignore has looked, and does without what somebody else has deleted.
  if (ignored.length > 0)
    for (const one of world.original) if (!promises.wanted.has(placeless(one))) promises.forgone.add(placeless(one));
  return ignored;
}
