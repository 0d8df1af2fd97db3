// All that the servers can say before the first write. Nothing that is sent here is stored.

import pMap from 'p-map';
import { DELETE_FOR_MOVE } from '../core/clusterctl/marks';
import { canPause, isPaused, pausePatch } from '../core/clusterctl/pausing';
import { isStated } from '../core/findings/context';
import type { Finding } from '../core/findings/finding';
import type { Graph } from '../core/graph/graph';
import { withBody } from '../core/kube/identify';
import type { KubeObject } from '../core/kube/object';
import { withoutValues } from '../core/kube/scrub';
import { differenceOf } from '../core/target/difference';
import { findingOn } from '../core/target/finding';
import { createBody } from '../core/transfer/bodies';
import type { TransferItem } from '../core/transfer/items';
import { patchFor } from '../core/transfer/move/content';
import { storedOtherwise } from '../core/transfer/move/obstacles';
import type { Side } from '../core/transfer/move/steps';
import { namespaceIn, servedAs } from '../core/transfer/target';
import type { NonEmpty } from '../core/util/collections';
import { groupBy } from '../core/util/collections';
import type { Json } from '../core/util/json';
import { merged, valueAt } from '../core/util/json';
import { say } from '../core/util/prose';
import type { ApiResponse, Method } from './client';
import { type ApiClient, ApiError, IMPATIENT, isSuccess, refusalIn } from './client';
import { CONCURRENT_READS, collectionPath, objectPath } from './discovery';
import type { Listener } from './events';
import type { Connection } from './moveWriter';

export interface Need {
  verbs: readonly string[];
  /** The finding is about this object. */
  object: KubeObject;
  /** What the verbs apply to, if that is not the object's own kind and namespace. */
  resource?: { group: string; resource: string; namespace: string };
}

const DRY_RUN = '?dryRun=All';
const WEBHOOK_DOWN = /failed calling webhook|conversion webhook/;
const REVIEWS = '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews';

/** Asks whether each verb is allowed. A server that will not say is given the benefit of the doubt. */
export async function deniedIn(
  side: Side,
  needs: readonly Need[],
  { client, resources }: Connection,
): Promise<Finding[]> {
  const questions = new Map<
    string,
    { object: KubeObject; attributes: Record<'verb' | 'group' | 'resource' | 'namespace', string> }
  >();
  for (const { verbs, object, resource } of needs) {
    const what = resource ?? {
      group: object.group,
      resource: resources.get(servedAs(object))?.name ?? '',
      namespace: namespaceIn(resources, object) ?? '',
    };
    for (const verb of what.resource ? verbs : [])
      questions.set(JSON.stringify([verb, what]), { object, attributes: { verb, ...what } });
  }
  const ask = async ({
    object,
    attributes,
  }: {
    object: KubeObject;
    attributes: Record<string, string>;
  }): Promise<Finding[]> => {
    const review = {
      apiVersion: 'authorization.k8s.io/v1',
      kind: 'SelfSubjectAccessReview',
      spec: { resourceAttributes: attributes },
    };
    if (valueAt((await client.send('POST', REVIEWS, review)).body, 'status', 'allowed') !== false) return [];
    const { verb = '', resource, group, namespace } = attributes;
    const what = `${verb} ${resource}${group && `.${group}`}${namespace && ` in namespace ${namespace}`}`;
    return [
      findingOn(object, 'forbidden', {
        cause: `forbidden ${side} ${resource}.${group} ${verb}`,
        title: say`The ${side} does not allow you to ${what}`,
        pattern: {
          key: `forbidden ${side}`,
          subject: [what],
          title: (all) => say`The ${side} does not allow you to ${all}`,
        },
        message: say`It would stop halfway, because the ${side} does not allow you to ${what}.`,
        advice: say`Use a kubeconfig that may, or have the role extended.`,
      }),
    ];
  };
  return (await pMap(questions.values(), ask, { concurrency: CONCURRENT_READS })).flat();
}

function refused(side: Side, object: KubeObject, reason: string, isCertain: boolean): Finding {
  const code = side === 'target' ? 'target-refuses' : 'forbidden';
  if (WEBHOOK_DOWN.test(reason))
    return findingOn(object, code, {
      cause: `webhook down ${side}`,
      title: say`A webhook of the ${side} does not answer`,
      message: say`The ${side} could not dry-run ${object}: ${withoutValues(reason, object)}.`,
      advice: say`See that the providers' controllers are running in the ${side}, since they serve the webhooks.`,
    });
  const doubt = isCertain ? '' : ' That may only be because what it depends on is not there yet.';
  return findingOn(object, code, {
    severity: isCertain ? 'error' : 'warning',
    cause: `dry run ${side} ${object.groupKind} ${isCertain}`,
    title: say`The ${side} refuses a ${object.kind} in a dry run`,
    message: say`The ${side} refused ${object} in a dry run: ${withoutValues(reason, object)}.${doubt}`,
    advice: say`Mend the object, or the webhook or policy that refuses it.`,
  });
}

async function dryRun(method: Method, path: string, body: Json, client: ApiClient): Promise<ApiResponse | ApiError> {
  const outcome = await client
    .send(method, path + DRY_RUN, body, { retryPolicy: IMPATIENT })
    .catch((error: unknown) => {
      if (error instanceof ApiError && error.status !== undefined) return error;
      throw error;
    });
  return outcome instanceof ApiError || isSuccess(outcome) ? outcome : refusalIn(outcome);
}

export interface Trial {
  item: TransferItem;
  /** The finding is about this one, which has the card. */
  source: KubeObject;
  /** It neither has an owner nor refers to anything, so a webhook cannot be missing those. */
  standsAlone: boolean;
}

/** What a refused dry run says about the real create, which has its namespace, its owners and its references. */
function meaningOf(
  { status, message }: ApiError,
  isElsewhere: boolean,
  standsAlone: boolean,
): 'certain' | 'doubtful' | 'nothing' {
  if (status === 409 || /does not support dry run/.test(message)) return 'nothing';
  if (WEBHOOK_DOWN.test(message) || /feature (flag|gate)/.test(message)) return 'certain';
  if (isElsewhere && (status !== 422 || /admission webhook|AdmissionPolicy/.test(message))) return 'nothing';
  return /admission webhook/.test(message) && !standsAlone ? 'doubtful' : 'certain';
}

/** Lets the target dry-run each create. An object whose namespace does not exist yet is tried in `default`. */
export async function refusedCreates(
  trials: readonly Trial[],
  absentNamespaces: ReadonlySet<string>,
  { client, resources }: Connection,
  listener: Listener,
): Promise<Finding[]> {
  const uids = new Map(trials.flatMap(({ item }) => item.owners).map((owner) => [owner, owner.object.uid]));
  const broken = new Set<string>();
  const tryOut = async ({ item, source, standsAlone }: Trial): Promise<Finding[]> => {
    const isElsewhere = absentNamespaces.has(item.object.namespace);
    const object = isElsewhere ? { ...item.object, namespace: 'default' } : item.object;
    // A webhook that is down takes its time to fail, and once is enough.
    if (broken.has(object.groupKind) || namespaceIn(resources, object) === undefined) return [];
    const body = merged(createBody(item, uids, {}), isElsewhere ? { metadata: { namespace: 'default' } } : {});
    const outcome = await dryRun('POST', collectionPath(object, resources), body, client);
    listener({ type: 'read', id: object.id });
    if (outcome instanceof ApiError) {
      if (WEBHOOK_DOWN.test(outcome.message)) broken.add(object.groupKind);
      const meaning = meaningOf(outcome, isElsewhere, standsAlone);
      return meaning === 'nothing'
        ? []
        : [refused('target', source, withoutValues(outcome.message, object), meaning === 'certain')];
    }
    if (canPause(object) && !isPaused(object, outcome.body))
      return [refused('target', source, 'it would not keep it paused', true)];
    const stored = withBody(object, outcome.body);
    return typeof stored === 'string' ? [] : storedOtherwise(source, { ...differenceOf(object, stored), changed: [] });
  };
  return (await pMap(trials, tryOut, { concurrency: CONCURRENT_READS })).flat();
}

/** One patch for each kind shows whether the source's webhooks answer. */
export async function refusedPatches(
  objects: readonly KubeObject[],
  { client, resources }: Connection,
): Promise<Finding[]> {
  const tryOut = async ([object]: NonEmpty<KubeObject>): Promise<Finding[]> => {
    const patch = patchFor(object, pausePatch(object, true), { metadata: { annotations: { [DELETE_FOR_MOVE]: '' } } });
    const outcome = await dryRun('PATCH', objectPath(object, resources), patch, client);
    const isRefused =
      outcome instanceof ApiError && outcome.status !== 404 && !/does not support dry run/.test(outcome.message);
    return isRefused ? [refused('source', object, outcome.message, true)] : [];
  };
  return (
    await pMap(groupBy(objects, ({ groupKind }) => groupKind).values(), tryOut, { concurrency: CONCURRENT_READS })
  ).flat();
}

export const namespaceNeed = (object: KubeObject): Need => ({
  verbs: ['create'],
  object,
  resource: { group: '', resource: 'namespaces', namespace: '' },
});

export function standsAlone(object: KubeObject, graph: Graph): boolean {
  return object.ownerReferences.length === 0 && !graph.referencesOf(object).some((one) => one.to && isStated(one));
}
