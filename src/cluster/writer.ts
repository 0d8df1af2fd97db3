// Carries out the steps of one round. Writes to existing objects are conditional on their uid and resourceVersion.

import pMap from 'p-map';
import { DELETE_FOR_MOVE, MOVE_MARK } from '../core/clusterctl/marks';
import { isPaused, PAUSED_ANNOTATION } from '../core/clusterctl/pausing';
import type { KubeObject } from '../core/kube/object';
import { isBeingDeleted, isCluster, versionOf } from '../core/kube/object';
import { withoutValues } from '../core/kube/scrub';
import { createBody, fieldManagersOf } from '../core/transfer/bodies';
import {
  annotating,
  joinPatches,
  lossesIn,
  PAUSED_TO_DELETE,
  sameContent,
  withoutMarks,
  withPatch,
} from '../core/transfer/content';
import { describeStep } from '../core/transfer/describe';
import type { MoveItem } from '../core/transfer/items';
import type { Side } from '../core/transfer/request';
import type { Round } from '../core/transfer/round';
import { whyItKeepsChanging } from '../core/transfer/situation';
import type { Step } from '../core/transfer/steps';
import type { Mapping } from '../core/util/json';
import { listAt, merged, textAt } from '../core/util/json';
import type { ApiResponse, Method } from './client';
import { ApiError, isSuccess, refusalIn } from './client';
import { ConflictError, LockError } from './errors';
import type { Listener } from './events';
import type { Guard, Readers } from './guard';
import { answered, type ClusterReader } from './reader';

/** How often a write is retried after a harmless change, such as a status update. */
const MAX_TRIES = 10;
/** The garbage collector orphans about 20 objects a second, so a larger move or a wave orphans only for Clusters. */
const MAX_ORPHANED = 200;
const ORPHAN_POLL_MS = 50;
/** A garbage collector that takes longer than this is not running. */
const MAX_ORPHAN_POLLS = 100;

/** The server refuses a patch whose uid is not the object's as invalid. */
const isOvertaken = ({ status, body }: ApiResponse): boolean =>
  status === 404 || status === 409 || (status === 422 && /metadata\.uid/.test(textAt(body, 'message')));

/** The metadata that a round's decision depends on. If it changes, the write must not be retried. */
const fingerprintOf = (object: KubeObject, isTerminating = isBeingDeleted(object.body)): string =>
  JSON.stringify([
    object.uid,
    object.annotations[MOVE_MARK],
    isTerminating,
    isCluster(object) && isPaused(object),
    object.ownerReferences.map(({ uid }) => uid),
  ]);

interface Write {
  method: Method;
  bodyFor(preconditions: Mapping): Mapping;
  /** Whether the object is as this write leaves it, for when its answer was lost. */
  isDone(live: KubeObject): boolean;
  /** The write may destroy the object's content, so a changed content is a conflict too. */
  keepsContent?: boolean;
}

export class Writer {
  /** By uid, each object that this round has written, as the server answered. */
  readonly written = new Map<string, KubeObject>();
  /** The kinds whose finalizers came back before the delete. */
  private readonly finalizing = new Set<string>();
  private readonly uids = new Map<MoveItem, string>();
  private orphans: 'all' | 'clusters' | 'none';

  constructor(
    private readonly round: Round,
    private readonly readers: Readers,
    private readonly guard: Guard,
    private readonly listener: Listener,
  ) {
    const isLarge =
      round.request.mark.wave || round.batches.flat().filter((step) => 'twin' in step).length > MAX_ORPHANED;
    this.orphans = isLarge ? 'clusters' : 'all';
  }

  /** After a failure or a stop, no new step begins, and those in flight are awaited. */
  async run(concurrency: number, stop: AbortSignal): Promise<void> {
    const errors: unknown[] = [];
    const attempt = async (step: Step): Promise<void> => {
      if (errors.length > 0 || stop.aborted) return;
      try {
        await this.perform(step);
        this.listener({ type: 'step', step });
      } catch (error) {
        errors.push(error instanceof ApiError ? failureOf(step, error) : error);
      }
    };
    for (const batch of this.round.batches) {
      stop.throwIfAborted();
      await this.guard.beforeBatch(batch, this.round);
      await pMap(batch, attempt, { concurrency });
      const lasting =
        errors.find((one) => one instanceof LockError) ?? errors.find((one) => !(one instanceof ConflictError));
      if (errors.length > 0) throw lasting ?? new AggregateError(errors);
    }
    stop.throwIfAborted();
  }

  private readonly uidOf = (item: MoveItem): string => this.uids.get(item) ?? item.copy?.uid ?? '';

  private on(side: Side): ClusterReader {
    return this.readers[side] as ClusterReader;
  }

  private async perform(step: Step): Promise<unknown> {
    const { side, object } = step;
    if (step.action === 'unpause' || step.action === 'finish') this.guard.forgetMark(object);
    if ('twin' in step) return this.delete(step);
    if ('patch' in step) {
      const result = (await this.patch(side, object, step.patch)) ?? gone(side, object);
      // Admission can drop a field on update that it allowed on create.
      if (side === 'target' && step.action === 'finish' && lossesIn(withoutMarks(object), result).length > 0)
        throw new ConflictError(object, 'it loses a field when it is changed in the target');
      return;
    }
    if ('mark' in step) return this.send(step);
    const response = await this.on(side).client.send('POST', '/api/v1/namespaces', object.body);
    if (!isSuccess(response) && response.status !== 409) throw refusalIn(response);
  }

  /** Creates the copy, or replaces an outdated one. */
  private async send({ action, object, item, mark }: Extract<Step, { mark: unknown }>): Promise<void> {
    const body = createBody(item, this.uidOf, mark) as Mapping;
    const isOurs = (live: KubeObject | undefined): boolean => live?.annotations[MOVE_MARK] === JSON.stringify(mark);
    const copy =
      action === 'create'
        ? await this.create(object, body, isOurs)
        : await this.write('target', object, {
            method: 'PUT',
            bodyFor: (metadata) => merged(body, { metadata }) as Mapping,
            isDone: isOurs,
          });
    if (!copy) return gone('target', object);
    this.uids.set(item, copy.uid);
    this.written.set(copy.uid, copy);
    if (isCluster(copy)) await this.guard.keepPaused({ source: [], target: [copy] });
    const { atOnce } = fieldManagersOf(item, this.uidOf);
    if (atOnce) await this.patch('target', copy, atOnce);
  }

  private async create(
    object: KubeObject,
    body: Mapping,
    isOurs: (live?: KubeObject) => boolean,
  ): Promise<KubeObject | undefined> {
    const target = this.on('target');
    const response = await target.client.send('POST', await target.pathOf(object, 'collection'), body);
    if (isSuccess(response)) return this.answered(object, response);
    // Admission runs before the name check, so a retried create that had succeeded can fail with other codes than 409.
    const live = response.status === 409 || response.mayBeRepeat ? await target.get(object) : undefined;
    if (isOurs(live)) return live;
    throw live || response.status === 409
      ? new ConflictError(object, 'somebody else creates it in the target')
      : refusalIn(response);
  }

  private answered(object: KubeObject, response: ApiResponse): KubeObject {
    for (const text of response.warnings)
      this.listener({ type: 'warning', object, message: withoutValues(text, object), isServers: true });
    const live = answered(object, response.body);
    this.guard.note(live);
    return live;
  }

  /** Returns the written object, or undefined if it is gone. It retries only after a harmless change. */
  private async write(side: Side, read: KubeObject, write: Write): Promise<KubeObject | undefined> {
    const reader = this.on(side);
    const path = await reader.pathOf(read);
    const expected = this.written.get(read.uid) ?? read;
    let latest = expected;
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const body = write.bodyFor({ uid: read.uid, resourceVersion: versionOf(latest.body) });
      const response = await reader.client.send(write.method, path, body, { isConditional: true });
      if (isSuccess(response))
        return response.body && textAt(response.body, 'kind') !== 'Status' ? this.answered(read, response) : undefined;
      if (!isOvertaken(response)) throw refusalIn(response);
      const live = await reader.get(read);
      if (!live) return undefined;
      const isSame = fingerprintOf(live) === fingerprintOf(expected);
      if (!isSame && live.uid === read.uid && write.isDone(live)) return live;
      if (!isSame || (write.keepsContent && !sameContent(expected, live))) break;
      latest = live;
    }
    throw new ConflictError(read, `somebody changes it in the ${side}`);
  }

  private async patch(
    side: Side,
    object: KubeObject,
    patch: Mapping,
    keepsContent = false,
  ): Promise<KubeObject | undefined> {
    const result = await this.write(side, object, {
      method: 'PATCH',
      bodyFor: (metadata) => joinPatches(patch, { metadata }),
      isDone: (live) => fingerprintOf(live) === fingerprintOf(withPatch(this.written.get(object.uid) ?? object, patch)),
      keepsContent,
    });
    if (result) this.written.set(result.uid, result);
    return result;
  }

  /**
   * Deletes an object without letting a controller clean up after it. The object first gets clusterctl's annotation and
   * its own pause, which holds even if its Cluster is unpaused. An original loses its finalizers in that write, so it
   * is never seen terminating. Finalizers that come back are removed after the delete.
   */
  private async delete(step: Extract<Step, { twin: unknown }>): Promise<void> {
    const { side, object, item } = step;
    const isOriginal = side === 'source';
    // With `--ignore keeps-changing`, the latest copy of such an object is good enough.
    const keepsContent = isOriginal && !(item && whyItKeepsChanging(item, this.round.memory));
    if (keepsContent && !sameContent(object, this.written.get(object.uid) ?? object))
      throw new ConflictError(object, 'somebody changes it in the source');
    const pause: Mapping = PAUSED_ANNOTATION in object.annotations ? {} : { [PAUSED_ANNOTATION]: PAUSED_TO_DELETE };
    const annotations = annotating({ [DELETE_FOR_MOVE]: '', ...pause });
    const annotate = (more: Mapping): Promise<KubeObject | undefined> =>
      this.patch(side, object, joinPatches(annotations, more), keepsContent);
    const isEager = isOriginal && !this.finalizing.has(object.groupKind) && !isBeingDeleted(object.body);
    const annotated = await annotate(isEager ? { metadata: { finalizers: null } } : {}).catch((error: unknown) =>
      // A policy may allow removing finalizers only from a terminating object.
      isEager && error instanceof ApiError && error.status ? annotate({}) : Promise.reject(error),
    );
    if (!annotated) return;
    await this.guard.beforeDelete(step);
    // Orphaning protects a dependent that was created after the last check.
    const isOrphaning =
      (this.orphans === 'all' || (this.orphans === 'clusters' && isCluster(object))) && !this.leavesGarbage(object);
    const propagationPolicy = isOrphaning ? 'Orphan' : 'Background';
    let left = await this.write(side, object, {
      method: 'DELETE',
      bodyFor: (preconditions) => ({ preconditions, propagationPolicy }),
      isDone: (live) => fingerprintOf(live) === fingerprintOf(annotated, true),
      keepsContent,
    });
    const finalizers = (): unknown[] => (left?.uid === object.uid ? listAt(left.body, 'metadata', 'finalizers') : []);
    const { client } = this.on(side);
    for (let polls = 0; finalizers().includes('orphan') && polls < MAX_ORPHAN_POLLS; polls++) {
      await client.pause(ORPHAN_POLL_MS);
      left = await this.on(side).get(object);
    }
    if (finalizers().length === 0) return;
    if (finalizers().includes('orphan')) this.orphans = 'none';
    if (finalizers().some((one) => one !== 'orphan')) this.finalizing.add(object.groupKind);
    const patch = { metadata: { uid: object.uid, finalizers: null } };
    const response = await client.send('PATCH', await this.on(side).pathOf(object), patch);
    if (!isSuccess(response) && !isOvertaken(response)) throw refusalIn(response);
  }

  /** Whether the object has a dependent that the plan leaves to the garbage collector. */
  private leavesGarbage({ uid }: KubeObject): boolean {
    const lost = [...this.round.reading.review.context.lost()];
    return lost.some((one) => !this.written.has(one.uid) && one.ownerReferences.some((owner) => owner.uid === uid));
  }
}

function gone(side: Side, object: KubeObject): never {
  throw new ConflictError(object, `somebody deletes it in the ${side}`);
}

function failureOf(step: Step, { message, status }: ApiError): ApiError {
  const reason = withoutValues(withoutValues(message, step.object), step.item?.sent ?? step.object);
  return new ApiError(`the ${step.side} ${status ? 'refused' : 'failed'} to ${describeStep(step)}: ${reason}`, status);
}
