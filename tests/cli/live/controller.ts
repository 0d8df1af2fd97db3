// A stand-in for the controllers of both clusters. It replays etcd's history, so no state is too brief for it to see.
import { pluralOf } from '../../support/servers/objects';
import { CLUSTER_NAME } from './fleet';

const keyOf = ({ kind, metadata }) => `${pluralOf(kind)}/${metadata.name}`;
const isEnding = (object) => Boolean(object.metadata.deletionTimestamp);

/** What the controllers of one cluster would do about a Cluster that they run. */
function reconcile(cluster, held, fleet) {
  const parts = fleet.objects.filter(({ metadata }) => metadata.labels?.[CLUSTER_NAME] === cluster.metadata.name);
  const needs = [...parts, ...(cluster.spec.topology ? [fleet.the('ClusterClass', 'shape')] : [])].map(keyOf);
  return needs.flatMap((key) => (!held.has(key) ? `make ${key}` : isEnding(held.get(key)) ? `destroy ${key}` : []));
}

function harmIn(sides, fleet) {
  const running = [...sides].flatMap(([side, held]) =>
    [...held.values()].filter(({ kind, spec }) => kind === 'Cluster' && !spec.paused).map((one) => ({ side, one })),
  );
  const isWhole = (key) => [...sides.values()].some((held) => held.has(key) && !isEnding(held.get(key)));
  const names = running.map(({ one }) => one.metadata.name);
  return [
    ...running.flatMap(({ side, one }) => reconcile(one, sides.get(side), fleet).map((deed) => `${side}: ${deed}`)),
    ...names.filter((name, at) => names.indexOf(name) < at).map((name) => `both run ${name}`),
    ...fleet.objects.map(keyOf).flatMap((key) => (isWhole(key) ? [] : `neither has ${key}`)),
  ];
}

/**
 * Creates the fleet, and gives a function that says what harm has come to it since. A namespace whose name goes on after a
 * dash is taken for a renamed one.
 */
export async function createWatched(fleet, source) {
  const { etcd } = source;
  const since = await etcd.now();
  await fleet.createIn(source);
  const ofFleet = new RegExp(`^/(\\w+)/(?:[^/]+/)?(\\w+)/${fleet.namespace}(?:-\\w+)?/([^/]+)$`);
  const ofThis = async () => (await etcd.history(since)).filter(({ key }) => ofFleet.test(key));
  const { length: setUp } = await ofThis();
  return async () => {
    const sides = new Map();
    const harm = new Set();
    for (const [at, { key, value }] of (await ofThis()).entries()) {
      const [, side, plural, name] = ofFleet.exec(key);
      const held = sides.get(side) ?? new Map();
      sides.set(side, held);
      if (value) held.set(`${plural}/${name}`, JSON.parse(value));
      else held.delete(`${plural}/${name}`);
      if (at >= setUp) for (const one of harmIn(sides, fleet)) harm.add(one);
    }
    return [...harm];
  };
}
