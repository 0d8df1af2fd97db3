import pMap from 'p-map';
import { DELETE_FOR_MOVE, MOVE_MARK } from '../core/clusterctl/marks';
import type { KubeObject } from '../core/kube/object';
import { isBeingDeleted, uidOf } from '../core/kube/object';
import { withoutValues } from '../core/kube/scrub';
import { differs } from '../core/target/difference';
import { createBody, managedFieldsOf } from '../core/transfer/bodies';
import type { TransferItem } from '../core/transfer/items';
import type { Cargo } from '../core/transfer/move/cargo';
import { contentOf, patchFor } from '../core/transfer/move/content';
import type { Round } from '../core/transfer/move/round';
import type { MoveStep, Side } from '../core/transfer/move/steps';
import type { Target } from '../core/transfer/target';
import type { Json, Mapping } from '../core/util/json';
import { listAt, merged, sameData, textAt } from '../core/util/json';
import type { ApiResponse } from './client';
import { type ApiClient, ApiError, isSuccess, refusalIn } from './client';
import { collectionPath, objectPath } from './discovery';
import type { Listener } from './events';
import { createNamespace, tellWarnings } from './writes';

/** A cluster is no longer as this round found it, so it has to be read again. */
export class Surprise extends Error {}

/** A step that failed. Its message has the object's values masked. */
export class StepError extends Error {
  constructor(
    readonly step: MoveStep,
    message: string,
    /** The server answered, and would not do it. */
    readonly isRefusal: boolean,
  ) {
    super(message);
  }
}

export interface Connection {
  client: ApiClient;
  resources: Target['resources'];
}

/** Each is a status that changed between our annotation and our delete. */
const MAX_DELETE_TRIES = 10;

const objectOf = (step: MoveStep): KubeObject | undefined =>
  'object' in step ? step.object : 'cargo' in step ? step.cargo.item.object : undefined;

/** The server refuses a patch whose uid is not the object's as invalid. */
const isOvertaken = ({ status, body }: ApiResponse): boolean =>
  status === 404 || status === 409 || (status === 422 && /metadata\.uid/.test(textAt(body, 'message')));

/** Carries out the steps of one round. */
export class MoveWriter {
  private readonly uids: Map<TransferItem, string>;

  constructor(
    private readonly round: Round,
    private readonly sides: Record<Side, Connection>,
    private readonly sent: Map<string, Json>,
    private readonly listener: Listener,
  ) {
    this.uids = new Map(round.cargo.map(({ item, copy }) => [item, copy?.uid ?? '']));
  }

  /** After a failure or a stop, no further step begins, and those under way are seen to their end. */
  async run(concurrency: number, stop: AbortSignal): Promise<void> {
    const errors: unknown[] = [];
    const attempt = async (step: MoveStep): Promise<void> => {
      if (errors.length > 0 || stop.aborted) return;
      try {
        await this.perform(step);
        this.listener({ type: 'moved', step });
      } catch (error) {
        const object = objectOf(step);
        const masked = (text: string): string => (object ? withoutValues(text, object) : text);
        errors.push(
          error instanceof ApiError ? new StepError(step, masked(error.message), error.status !== undefined) : error,
        );
      }
    };
    for (const batch of this.round.batches) await pMap(batch, attempt, { concurrency });
    if (errors.length > 0) throw errors.find((error) => !(error instanceof Surprise)) ?? errors[0];
    stop.throwIfAborted();
  }

  private async perform(step: MoveStep): Promise<void> {
    if (step.action === 'create-namespace') return createNamespace(step.name, this.sides.target.client);
    if (step.action === 'delete') return this.deleteOriginal(step.cargo);
    if (step.action === 'remove') return this.remove('target', step.object, () => true);
    if ('patch' in step) {
      if (step.action === 'unpause') await this.assertSafeToUnpause(step.object);
      return void (await this.patch(step.side, step.object, step.patch));
    }
    const { cargo, marks, action } = step;
    if (action !== 'finish') this.uids.set(cargo.item, await this.send(cargo.item, marks, cargo.copy?.body));
    const managedFields = managedFieldsOf(cargo.item, this.uids);
    if (managedFields)
      await this.patch(
        'target',
        cargo.item.object,
        patchFor({ uid: this.uids.get(cargo.item) ?? '' }, { metadata: { managedFields } }),
      );
    this.sent.set(cargo.source.uid, contentOf(cargo.source));
  }

  /** Creates the copy, or replaces an outdated one, and gives its uid. */
  private async send(item: TransferItem, marks: Mapping, copy: Json | undefined): Promise<string> {
    const { client, resources } = this.sides.target;
    const { object } = item;
    const body = createBody(item, this.uids, marks);
    const version = copy && {
      metadata: { uid: uidOf(copy), resourceVersion: textAt(copy, 'metadata', 'resourceVersion') },
    };
    const response = version
      ? await client.send('PUT', objectPath(object, resources), merged(body, version), { isConditional: true })
      : await client.send('POST', collectionPath(object, resources), body);
    if (isSuccess(response)) {
      tellWarnings(response, object, this.listener);
      return uidOf(response.body);
    }
    // Admission comes before the check for a namesake, so a repeat can be refused for other reasons too.
    const live =
      !copy && (response.status === 409 || response.mayBeRepeat)
        ? await client.get(objectPath(object, resources))
        : undefined;
    const signatureOf = (one: Json | undefined): Json => [
      textAt(one, 'metadata', 'annotations', MOVE_MARK),
      listAt(one, 'metadata', 'ownerReferences').map((owner) => textAt(owner, 'uid')),
    ];
    if (live && sameData(signatureOf(live), signatureOf(body))) {
      // A controller may have made it below our copies: a ClusterResourceSet binds even a paused Cluster.
      return differs(object, { ...object, body: live as Mapping }) ? this.send(item, marks, live) : uidOf(live);
    }
    throw live || (copy && isOvertaken(response)) ? new Surprise() : refusalIn(response);
  }

  private async patch(side: Side, object: KubeObject, patch: Mapping): Promise<Json> {
    const { client, resources } = this.sides[side];
    const isConditional = textAt(patch, 'metadata', 'resourceVersion') !== '';
    const response = await client.send('PATCH', objectPath(object, resources), patch, { isConditional });
    if (isSuccess(response)) return response.body;
    throw isOvertaken(response) ? new Surprise() : refusalIn(response);
  }

  /** The original goes only while its copy is there, and only if it is still what was copied. */
  private async deleteOriginal({ source, copy }: Cargo): Promise<void> {
    const { client, resources } = this.sides.target;
    const live = copy && (await client.get(objectPath(copy, resources)));
    if (uidOf(live) !== copy?.uid || isBeingDeleted(live)) throw new Surprise();
    await this.remove('source', source, (current) => sameData(contentOf(source, current), contentOf(source)));
  }

  /** As clusterctl does: the annotation, the delete, and then the finalizers, so that no controller cleans up. */
  private async remove(side: Side, object: KubeObject, isUnchanged: (current: Json) => boolean): Promise<void> {
    const { client, resources } = this.sides[side];
    const path = objectPath(object, resources);
    const patched = async (patch: Mapping): Promise<Json | undefined> => {
      const response = await client.send('PATCH', path, patchFor(object, patch));
      if (isSuccess(response) || response.status === 404) return isSuccess(response) ? response.body : undefined;
      throw isOvertaken(response) ? new Surprise() : refusalIn(response);
    };
    for (let tries = 0; tries < MAX_DELETE_TRIES; tries++) {
      const current = await patched({ metadata: { annotations: { [DELETE_FOR_MOVE]: '' } } });
      if (!current) return;
      if (!isUnchanged(current)) throw new Surprise();
      const preconditions = { uid: object.uid, resourceVersion: textAt(current, 'metadata', 'resourceVersion') };
      const response = await client.send(
        'DELETE',
        path,
        { preconditions, propagationPolicy: 'Background' },
        { isConditional: true },
      );
      if (response.status === 409) continue;
      if (!isSuccess(response) && response.status !== 404) throw refusalIn(response);
      if (listAt(response.body, 'metadata', 'finalizers').length > 0) await patched({ metadata: { finalizers: null } });
      return;
    }
    throw new Surprise();
  }

  /** Unpaused, a Cluster that waits to be deleted would have its machines destroyed. */
  private async assertSafeToUnpause(copy: KubeObject): Promise<void> {
    const { client, resources } = this.sides.target;
    if (isBeingDeleted(await client.get(objectPath(copy, resources))))
      throw new ApiError('somebody has deleted it in the target, so it stays paused');
  }
}
