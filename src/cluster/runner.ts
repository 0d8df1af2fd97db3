import pMap from 'p-map';
import { clusterBoundBy } from '../core/clusterctl/bindings';
import { canPause, isPaused } from '../core/clusterctl/pausing';
import { CLUSTER } from '../core/kube/kinds';
import { isBeingDeleted, uidOf } from '../core/kube/object';
import { withoutValues } from '../core/kube/scrub';
import { allCreatedPatch, createBody, finishingPatch, markOn } from '../core/transfer/bodies';
import type { TransferItem } from '../core/transfer/items';
import type { RestorePlan } from '../core/transfer/restore';
import type { Entry } from '../core/transfer/states';
import type { ObjectStep, TransferStep } from '../core/transfer/steps';
import { isArrival } from '../core/transfer/steps';
import type { Target } from '../core/transfer/target';
import type { Json } from '../core/util/json';
import { merged, textAt } from '../core/util/json';
import type { ApiResponse } from './client';
import { ApiClient, ApiError, isSuccess, reasonIn } from './client';
import { collectionPath, objectPath } from './discovery';
import type { Listener } from './events';
import type { Endpoint } from './kubeconfig';
import { createNamespace, tellWarnings } from './writes';

const BEING_DELETED = 'somebody has deleted it in the target';
/** Each is a write of that controller between our read and ours. */
const MAX_REPLACE_TRIES = 10;

/** Carries out a restore's steps, and keeps its entries true on the way. */
export class StepRunner {
  /** The first step that failed. */
  stoppedAt: TransferStep | undefined;
  /** A Cluster whose unpausing was sent, and not answered. */
  inDoubt: Entry | undefined;
  private readonly unfinished = new Set<TransferStep>();
  private readonly client: ApiClient;
  private readonly entries: ReadonlyMap<string, Entry>;
  private readonly uids: Map<TransferItem, string>;

  constructor(
    private readonly restore: RestorePlan,
    private readonly resources: Target['resources'],
    endpoint: Endpoint,
    signal: AbortSignal,
    private readonly listener: Listener,
  ) {
    this.client = new ApiClient(endpoint, signal, (reason, pauseMs) =>
      listener({ type: 'retry', reason: this.masked(reason), pauseMs }),
    );
    this.entries = new Map(restore.entries.map((entry) => [entry.item.object.id, entry]));
    this.uids = new Map(restore.entries.map(({ item, live }) => [item, uidOf(live)]));
  }

  /** After a failure, no further step begins, and those under way are seen to their end. */
  async run(batches: readonly (readonly TransferStep[])[], concurrency: number): Promise<void> {
    const errors: unknown[] = [];
    const attempt = async (step: TransferStep): Promise<void> => {
      if (errors.length > 0) return;
      this.unfinished.add(step);
      await this.take(step).then(
        () => this.unfinished.delete(step),
        (error: unknown) => {
          this.stoppedAt ??= step;
          errors.push(error);
        },
      );
    };
    for (const batch of batches) await pMap(batch, attempt, { concurrency });
    if (errors.length > 0) throw errors[0];
  }

  /** A server's message can quote the object that it is about. */
  masked(text: string): string {
    const entries = [...this.unfinished].flatMap((step) => this.entryOf(step) ?? []);
    return entries.reduce((rest, { item }) => withoutValues(rest, item.object), text);
  }

  private async take(step: TransferStep): Promise<void> {
    const entry = this.entryOf(step);
    // A shared object may have appeared since the target was read. It is then not ours to patch.
    if (entry?.state === 'reused' && !isArrival(step)) return;
    if (step.action === 'create-namespace') await createNamespace(step.name, this.client);
    else if (entry) await this.perform(step.action, entry);
    const wasReused = step.action === 'create' && entry?.state === 'reused';
    this.listener({ type: 'done', step: wasReused ? { action: 'reuse', id: step.id } : step });
  }

  private entryOf(step: TransferStep): Entry | undefined {
    return 'id' in step ? this.entries.get(step.id) : undefined;
  }

  private async perform(action: ObjectStep['action'], entry: Entry): Promise<void> {
    const { item } = entry;
    if (action === 'create') return this.create(entry);
    if (action === 'mark') return this.patch(entry, allCreatedPatch(item, this.uids));
    if (action !== 'finish' && action !== 'unpause') return;
    if (action === 'unpause' && item.object.groupKind === CLUSTER) await this.prepareToUnpause(entry);
    await this.patch(entry, finishingPatch(item, this.uids, this.restore.keepsPaused));
    entry.state = 'finished';
  }

  private async create(entry: Entry): Promise<void> {
    const { item } = entry;
    const { object } = item;
    const response = await this.send(item);
    // Admission comes before the check for a namesake, so a repeat can be refused for other reasons too.
    const mayExist = response.status === 409 || response.mayBeRepeat;
    const live = isSuccess(response)
      ? response.body
      : mayExist
        ? await this.client.get(objectPath(object, this.resources))
        : undefined;
    const isOurs = isSuccess(response) || (response.mayBeRepeat && markOn(live, object) !== undefined);
    if (!uidOf(live) || (!isOurs && !item.isShared)) throw new ApiError(reasonIn(response));
    this.uids.set(item, uidOf(live));
    Object.assign(entry, { live, state: isOurs ? 'created' : 'reused' });
    tellWarnings(response, object, this.listener);
    if (isOurs && canPause(object) && !isPaused(object, live))
      throw new ApiError('it was sent paused, but the target did not store it so. Pause it now');
  }

  /** Creates the object, or puts it in the place of the binding that a controller made for one of our Clusters. */
  private async send(item: TransferItem): Promise<ApiResponse> {
    const { object } = item;
    const body = createBody(item, this.uids);
    const created = await this.client.send('POST', collectionPath(object, this.resources), body);
    if (created.status !== 409 || this.entries.get(clusterBoundBy(object))?.state !== 'created') return created;
    const path = objectPath(object, this.resources);
    for (let tries = 1; ; tries++) {
      const resourceVersion = textAt(await this.client.get(path), 'metadata', 'resourceVersion');
      const current = merged(body, { metadata: { resourceVersion } });
      const replaced = await this.client.send('PUT', path, current, { isConditional: true });
      if (replaced.status !== 409 || tries === MAX_REPLACE_TRIES) return replaced;
    }
  }

  private async patch(entry: Entry, patch: Json): Promise<void> {
    const response = await this.client.send('PATCH', objectPath(entry.item.object, this.resources), patch);
    if (!response.mayBeRepeat || isSuccess(response)) this.inDoubt = undefined;
    if (!isSuccess(response)) throw new ApiError(reasonIn(response));
    entry.live = response.body;
    if (isBeingDeleted(entry.live)) throw new ApiError(BEING_DELETED);
  }

  /** Unpaused, a Cluster that waits to be deleted would have its machines destroyed. */
  private async prepareToUnpause(entry: Entry): Promise<void> {
    entry.live = await this.client.get(objectPath(entry.item.object, this.resources));
    if (!entry.live || isBeingDeleted(entry.live)) throw new ApiError(BEING_DELETED);
    this.inDoubt = entry;
  }
}
