// Server-side dry runs of a transfer's writes, made while it can still be rolled back.

import pMap from 'p-map';
import { DELETE_FOR_MOVE, DRY_RUN_ONLY } from '../core/clusterctl/marks';
import { canPause, isPaused, pausePatch } from '../core/clusterctl/pausing';
import { isCertificate } from '../core/clusterctl/softOwners';
import { isStated } from '../core/findings/context';
import { type Finding, findingOn } from '../core/findings/finding';
import type { Inventory } from '../core/graph/inventory';
import { CLUSTER_CLASS } from '../core/kube/kinds';
import { isBuiltInGroup } from '../core/kube/knownKinds';
import type { KubeObject } from '../core/kube/object';
import { isCluster } from '../core/kube/object';
import { withoutValues } from '../core/kube/scrub';
import { createBody, finishingPatch } from '../core/transfer/bodies';
import { annotating, joinPatches, withoutMarks, withPatch } from '../core/transfer/content';
import type { MoveItem } from '../core/transfer/items';
import { fieldLosses } from '../core/transfer/losses';
import type { Side } from '../core/transfer/request';
import type { Round } from '../core/transfer/round';
import { goingIn } from '../core/transfer/sourceSteps';
import { groupBy, lazy } from '../core/util/collections';
import type { Json, Mapping } from '../core/util/json';
import { isMapping, listAt, sameData } from '../core/util/json';
import { listed, plainText, say } from '../core/util/prose';
import { readAdmission } from './admission';
import type { ApiResponse, Method } from './client';
import { ApiError, IMPATIENT, isSuccess, refusalIn } from './client';
import { CONCURRENT_READS, namespaceIn, servedAs } from './discovery';
import type { Listener } from './events';
import { answered, type ClusterReader } from './reader';

const WEBHOOK_DOWN = /failed calling webhook|conversion webhook/;
const all = async <T>(items: Iterable<T>, work: (item: T) => Promise<Finding[]>): Promise<Finding[]> =>
  (await pMap(items, work, { concurrency: CONCURRENT_READS })).flat();

const oneOfEachKind = (objects: readonly KubeObject[]): KubeObject[] =>
  Array.from(groupBy(objects, ({ groupKind }) => groupKind).values(), ([first]) => first);

/** The first few of each kind, and all that `isJudged` selects. A wave tries one, as the fleet was checked before. */
const sampled = (items: readonly MoveItem[], { request }: Round, isJudged: (item: MoveItem) => boolean): MoveItem[] =>
  [...groupBy(items, ({ source }) => source.groupKind).values()].flatMap((same) =>
    same.filter((item, at) => at < (request.mark.wave ? 1 : CONCURRENT_READS) || isJudged(item)),
  );

/** Rewrites every `namespace` field with this value to `default`. */
function inDefault(value: Json, namespace: string): Json {
  if (Array.isArray(value)) return value.map((one) => inDefault(one, namespace));
  if (!isMapping(value)) return value;
  const moved = ([key, one]: [string, Json]): [string, Json] => [
    key,
    key === 'namespace' && one === namespace ? 'default' : inDefault(one, namespace),
  ];
  return Object.fromEntries(Object.entries(value).map(moved));
}

export class DryRuns {
  /** The kinds whose webhook is down. Each try waits for a timeout, so they are not tried again. */
  private readonly broken = new Set<string>();
  private readonly admission = lazy(() => readAdmission(this.reader));

  constructor(
    private readonly side: Side,
    private readonly reader: ClusterReader,
    private readonly round: Round,
    private readonly listener: Listener,
  ) {}

  /** An object whose namespace does not exist yet is tried in `default`. */
  async creates(namespaces: readonly KubeObject[]): Promise<Finding[]> {
    const { items, request, reading, origin, target } = this.round;
    const { resources } = (await this.reader.facts()).served;
    const absent = new Set(namespaces.map(({ name }) => name));
    if (absent.size > 0)
      this.assume(
        `The target has no namespace ${plainText(listed([...absent]))} yet, so what applies only there could not be tried. Its objects were tried in default.`,
      );
    const tryOut = async (item: MoveItem): Promise<Finding[]> => {
      const { source, sent } = item;
      if (namespaceIn(resources, sent) === undefined) return [unserved(item, resources.has(servedAs(sent)))];
      const isElsewhere = absent.has(sent.namespace);
      const object = isElsewhere ? withPatch(sent, inDefault(sent.body, sent.namespace) as Mapping) : sent;
      const body = createBody({ ...item, sent: object }, (owner) => owner.copy?.uid ?? owner.sent.uid, request.mark);
      const outcome = await this.send('POST', object, body);
      if (!outcome) return [];
      if (!(outcome instanceof ApiError)) {
        const stored = answered(object, outcome.body);
        return canPause(object) && !isPaused(stored)
          ? [this.refusal(source, 'create', 'it would not keep it paused', { isFatal: true })]
          : fieldLosses(source, object, stored);
      }
      const { status, message } = outcome;
      const isByWebhook = /admission webhook/.test(message);
      if (WEBHOOK_DOWN.test(message) || /feature (flag|gate)/.test(message))
        return [this.refusal(source, 'create', message)];
      const isAboutPlace = isElsewhere && (status !== 422 || isByWebhook || /AdmissionPolicy/.test(message));
      // The role may allow creates only in the real namespace.
      if (isAboutPlace && /cannot create resource/.test(message)) return [];
      const needsOthers =
        isByWebhook &&
        (source.ownerReferences.length > 0 ||
          reading.plan.assignment.graph.referencesOf(source).some((one) => one.to && isStated(one)));
      const doubt = isAboutPlace
        ? 'it was tried in the namespace default'
        : needsOthers && 'what it depends on is not there yet';
      return [this.refusal(source, 'create', message, doubt ? { severity: 'warning' } : {}, doubt || '')];
    };
    const admission = await this.admission();
    const missing = items.filter(({ state }) => state === 'missing');
    const schemaIn = (inventory: Inventory, kind: string): Json =>
      listAt(inventory.crdOf(kind)?.body, 'spec', 'versions');
    const alike = new Set(
      [...groupBy(missing, ({ sent }) => sent.groupKind).keys()].filter((kind) =>
        sameData(schemaIn(origin, kind), schemaIn(target, kind)),
      ),
    );
    // An unchanged object that the source stored under the same schema will pass, unless admission sees it.
    const isJudged = ({ source, sent }: MoveItem): boolean =>
      request.kind === 'restore' ||
      !alike.has(sent.groupKind) ||
      (reading.mutation?.results.get(source) ?? source) !== source ||
      admission.judges('CREATE', sent);
    return [
      ...(await all(namespaces, (one) => this.refusalOf('POST', one, one.body, 'create'))),
      ...(await all(sampled(missing, this.round, isJudged), tryOut)),
    ];
  }

  /** Patching one object of each kind shows whether the source's webhooks answer, and let finalizers be removed. */
  async pauses(): Promise<Finding[]> {
    const going = goingIn(this.round).map(({ source }) => source);
    const held = going.filter(({ body }) => listAt(body, 'metadata', 'finalizers').length > 0);
    const annotated = annotating({ [DELETE_FOR_MOVE]: '' });
    const refused = await all(oneOfEachKind(going), (one) =>
      this.refusalOf('PATCH', one, joinPatches(pausePatch(one, true), annotated), 'change'),
    );
    if (refused.length > 0) return refused;
    return all(oneOfEachKind(held), async (one) => {
      const outcome = await this.send('PATCH', one, joinPatches(annotated, { metadata: { finalizers: null } }));
      if (!(outcome instanceof ApiError)) return [];
      if ((await this.admission()).mentions(outcome.message, 'deletionTimestamp')) return [];
      const advice = say`Mend the webhook or policy. If it allows that once the object is being deleted, add ${{ code: '--ignore forbidden' }}.`;
      return [this.refusal(one, 'take the finalizers off', outcome.message, { advice })];
    });
  }

  /** Tries the patches that follow the deletes. Cluster API's kinds are only sampled, as its webhooks are slow. */
  async finishes(): Promise<Finding[]> {
    const { copies } = this.round;
    const admission = await this.admission();
    const isJudged = (one: KubeObject): boolean => isBuiltInGroup(one.group) && admission.judges('UPDATE', one);
    const tried = new Set([...oneOfEachKind(copies), ...copies.filter((one) => isCertificate(one) || isJudged(one))]);
    return all(tried, async (one) => {
      const outcome = await this.send('PATCH', one, joinPatches(finishingPatch(one), pausePatch(one, false)));
      if (outcome instanceof ApiError) return [this.refusal(one, 'finish', outcome.message)];
      return outcome ? fieldLosses(one, withoutMarks(one), answered(one, outcome.body)) : [];
    });
  }

  /**
   * Providers' webhooks allow a delete only with the delete-for-move annotation, which a dry run cannot add. With
   * `mayAnnotate`, a refused object really gets the annotation, and is tried again.
   */
  async deletes(mayAnnotate: boolean): Promise<Finding[]> {
    const going = goingIn(this.round);
    const admission = await this.admission();
    const tried = sampled(going, this.round, ({ source }) => isCluster(source) || admission.judges('DELETE', source));
    const { graph } = this.round.reading.plan.assignment;
    const lanes = new Map(going.map(({ source, lane }) => [source, lane]));
    // A webhook may refuse to delete an object in use. The real move deletes its users first.
    const inUse = new Set(
      going.flatMap(({ source, lane }) =>
        graph
          .referencesOf(source)
          .flatMap(({ to }) => (to && !isCluster(to) && (lanes.get(to) ?? lane + 1) <= lane ? to : [])),
      ),
    );
    return all(tried, async ({ source }) => {
      const outcome = await this.send('DELETE', source);
      if (!(outcome instanceof ApiError)) return [];
      const { message } = outcome;
      const isByWebhook = /admission webhook/.test(message);
      const mayPass = admission.mentions(message, 'delete-for-move') || (isByWebhook && !isCluster(source));
      if (isByWebhook && inUse.has(source)) {
        if (source.groupKind !== CLUSTER_CLASS)
          this.assume(
            `A webhook refuses to delete a ${source.kind} now, and is taken to allow that once nothing uses it.`,
          );
        return [];
      }
      if (mayAnnotate) return this.annotatedDelete(source);
      if (mayPass)
        this.assume(
          `The source refuses to delete a ${source.kind} now, and is taken to allow that for a move. That is tried before anything is deleted.`,
        );
      const advice = say`Mend the webhook. If it allows that with the annotation ${{ code: DELETE_FOR_MOVE }}, add ${{ code: '--ignore forbidden' }}.`;
      return mayPass ? [] : [this.refusal(source, 'delete', message, isByWebhook ? { advice } : {})];
    });
  }

  private async annotatedDelete(object: KubeObject): Promise<Finding[]> {
    const annotate = async (value: string | null): Promise<unknown> =>
      (DELETE_FOR_MOVE in object.annotations && value) ||
      this.reader.client.send('PATCH', await this.reader.pathOf(object), {
        metadata: { uid: object.uid, annotations: { [DELETE_FOR_MOVE]: value } },
      });
    await annotate(DRY_RUN_ONLY);
    const findings = await this.refusalOf('DELETE', object, undefined, 'delete');
    if (findings.length > 0) await annotate(null);
    return findings;
  }

  private assume(text: string): void {
    this.listener({ type: 'assumption', text });
  }

  /** Undefined if the dry run proves nothing either way. */
  private async send(method: Method, object: KubeObject, body?: Json): Promise<ApiResponse | ApiError | undefined> {
    if (this.broken.has(object.groupKind)) return undefined;
    const path = await this.reader.pathOf(object, method === 'POST' ? 'collection' : undefined);
    // A server ignores the query of a DELETE that has a body, and would really delete.
    const sent = method === 'DELETE' ? { dryRun: ['All'] } : body;
    const outcome = await this.reader.client.send(method, `${path}?dryRun=All`, sent, { retryPolicy: IMPATIENT }).then(
      (response) => (isSuccess(response) ? response : refusalIn(response)),
      (error: unknown) => (error instanceof ApiError && error.status !== undefined ? error : Promise.reject(error)),
    );
    this.listener({ type: 'tried' });
    if (!(outcome instanceof ApiError)) return outcome;
    if (WEBHOOK_DOWN.test(outcome.message)) this.broken.add(object.groupKind);
    const isMoot =
      outcome.status === (method === 'POST' ? 409 : 404) || /does not support dry run/.test(outcome.message);
    return isMoot ? undefined : new ApiError(withoutValues(outcome.message, object), outcome.status);
  }

  private async refusalOf(
    method: Method,
    object: KubeObject,
    body: Json | undefined,
    verb: string,
  ): Promise<Finding[]> {
    const outcome = await this.send(method, object, body);
    return outcome instanceof ApiError ? [this.refusal(object, verb, outcome.message)] : [];
  }

  private refusal(
    object: KubeObject,
    verb: string,
    reason: string,
    details: Partial<Finding> = {},
    doubt = '',
  ): Finding {
    const { side } = this;
    const code = side === 'target' ? 'target-refuses' : 'forbidden';
    if (WEBHOOK_DOWN.test(reason))
      return findingOn(object, code, {
        cause: `webhook down ${side}`,
        title: say`A webhook of the ${side} does not answer`,
        message: say`The ${side} could not dry-run ${object}: ${reason}.`,
        advice: say`See that the providers' controllers are running in the ${side}, since they serve the webhooks.`,
      });
    return findingOn(object, code, {
      cause: `dry run ${side} ${verb} ${object.groupKind} ${doubt}`,
      title: say`The ${side} refuses to ${verb} a ${object.kind}`,
      message: say`The ${side} refused ${object} in a dry run: ${reason}.${doubt && ` That may only be because ${doubt}.`}`,
      advice: say`Mend the object, or the webhook or policy that refuses it.`,
      ...details,
    });
  }
}

/** `check` misses this if the target's CRDs cannot be read, or a backup has lost an object's namespace. */
function unserved({ source, sent }: MoveItem, isServed: boolean): Finding {
  const title = isServed
    ? say`Objects need a namespace, and have none`
    : say`The target does not serve ${servedAs(sent)}`;
  const message = say`The target has no place for ${source}.`;
  return findingOn(source, 'target-kind', { cause: plainText(title), title, message, isFatal: true });
}
