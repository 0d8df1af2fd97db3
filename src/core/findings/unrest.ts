// Whether Cluster API's controllers are done with an object, as far as the fields of its contracts tell.

import { compareVersions } from 'compare-versions';
import { conditionsOf } from '../kube/conditions';
import { isClusterApiGroup } from '../kube/knownKinds';
import type { KubeObject } from '../kube/object';
import { type Json, textAt, valueAt } from '../util/json';
import { formatNumber } from '../util/prose';

/** A condition's type, the status that shows work under way, and what that work is. */
const BUSY_CONDITIONS: readonly [RegExp, string, string][] = [
  [/^RollingOut$/, 'True', 'is rolling out'],
  [/^(ControlPlane|Worker)?Machines(Spec)?UpToDate$/, 'False', 'has Machines that are not up to date'],
  [/(Updating|Upgrading)$/, 'True', 'is being updated'],
  [/^Scaling(Up|Down)$/, 'True', 'is scaling'],
  [/^Resized$/, 'False', 'is scaling'],
  [/^Remediating$/, 'True', 'is replacing an unhealthy Machine'],
  [/^OwnerRemediated$/, 'False', 'is about to be replaced as unhealthy'],
];

const BUSY_TYPE = new RegExp(BUSY_CONDITIONS.map(([type]) => type.source).join('|'));

export const REST_FIELDS = [
  'metadata.generation',
  'spec.version',
  ...['observedGeneration', 'replicas', 'updatedReplicas', 'upToDateReplicas', 'version'].map((key) => `status.${key}`),
];

function numberAt(root: Json, ...keys: string[]): number | undefined {
  const value = valueAt(root, ...keys);
  return typeof value === 'number' ? value : undefined;
}

function upgradeOf({ body, group }: KubeObject): string | undefined {
  if (!group.startsWith('controlplane.')) return undefined;
  const [wanted, running] = ['spec', 'status'].map(
    (root) => /^v?\d+\.\d+\.\d+/.exec(textAt(body, root, 'version'))?.[0],
  );
  // A managed control plane may run a later patch than was asked for.
  const isBehind = wanted && running && compareVersions(running, wanted) < 0;
  return isBehind ? `is being upgraded from ${running} to ${wanted}` : undefined;
}

function replicasOf({ body }: KubeObject): string | undefined {
  const running = numberAt(body, 'status', 'replicas');
  if (running === undefined) return undefined;
  const wanted = numberAt(body, 'spec', 'replicas');
  const current = numberAt(body, 'status', 'upToDateReplicas') ?? numberAt(body, 'status', 'updatedReplicas');
  if (current !== undefined && current < running)
    return `is rolling out, with ${formatNumber(current)} of ${formatNumber(running)} replicas up to date`;
  return wanted !== undefined && wanted !== running
    ? `is scaling from ${formatNumber(running)} replicas to ${formatNumber(wanted)}`
    : undefined;
}

/**
 * The work under way, to follow the object's name in a sentence. A paused object's pending changes do not count, since
 * the pause itself edits the spec and stops the topology controller.
 */
export function unrestOf(object: KubeObject, isPaused: () => boolean): string | undefined {
  const { body, group } = object;
  if (!body.status || !isClusterApiGroup(group)) return undefined;
  const conditions = conditionsOf(object);
  const telling = [...conditions.keys()].filter((type) => BUSY_TYPE.test(type));
  const isSet = ([type, status]: (typeof BUSY_CONDITIONS)[number]): boolean =>
    telling.some((one) => conditions.get(one) === status && type.test(one));
  const work = upgradeOf(object) ?? replicasOf(object) ?? BUSY_CONDITIONS.find(isSet)?.[2];
  if (work) return work;
  const seen = numberAt(body, 'status', 'observedGeneration') ?? Number.POSITIVE_INFINITY;
  const pending =
    seen < (numberAt(body, 'metadata', 'generation') ?? 0)
      ? 'has a change that no controller has seen yet'
      : conditions.get('TopologyReconciled') === 'False'
        ? 'has a change of its topology that is not carried out yet'
        : undefined;
  return pending && !isPaused() ? pending : undefined;
}

/** The condition that says whether a Cluster works, and whether it is true. v1beta1 has only `Ready`. */
export function availabilityOf(
  cluster: KubeObject,
  preferred = 'Available',
): { type: string; holds: boolean } | undefined {
  const conditions = conditionsOf(cluster);
  const type = [preferred, 'Available', 'Ready'].find((one) => conditions.has(one));
  return type ? { type, holds: conditions.get(type) === 'True' } : undefined;
}
