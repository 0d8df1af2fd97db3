import { MOVE_MARK } from '../core/clusterctl/marks';
import { isPaused, PAUSED_KINDS, pausePatch } from '../core/clusterctl/pausing';
import { BLOCK_MOVE_ANNOTATION } from '../core/clusterctl/preflight';
import type { KubeObject } from '../core/kube/object';
import { isBeingDeleted, uidOf } from '../core/kube/object';
import { patchFor } from '../core/transfer/move/content';
import { causeOf } from '../core/util/errors';
import { textAt } from '../core/util/json';
import { ApiError, isSuccess, reasonIn, refusalIn } from './client';
import { objectPath } from './discovery';
import { waitForControllers } from './mover';
import type { Connection } from './moveWriter';
import type { ClusterReader } from './reader';

/** Each is a status that changed between our read and our patch. */
const MAX_UNPAUSE_TRIES = 10;

async function pause(object: KubeObject, { client, resources }: Connection): Promise<void> {
  const response = await client.send(
    'PATCH',
    objectPath(object, resources),
    patchFor(object, pausePatch(object, true)),
  );
  if (!isSuccess(response)) throw new ApiError(`${object.id} could not be paused: ${reasonIn(response)}`);
}

/** A move that has begun meanwhile relies on the pause, so that one is left alone. */
async function unpause(object: KubeObject, { client, resources }: Connection): Promise<void> {
  const path = objectPath(object, resources);
  for (let tries = 1; ; tries++) {
    const live = await client.get(path);
    if (!live || uidOf(live) !== object.uid || !isPaused(object, live)) return;
    if (textAt(live, 'metadata', 'annotations', MOVE_MARK)) throw new ApiError('a move of it has begun');
    if (isBeingDeleted(live)) throw new ApiError('somebody has deleted it');
    const version = { metadata: { resourceVersion: textAt(live, 'metadata', 'resourceVersion') } };
    const patch = patchFor(object, pausePatch(object, false), version);
    const response = await client.send('PATCH', path, patch, { isConditional: true });
    if (isSuccess(response)) return;
    if (response.status !== 409 || tries === MAX_UNPAUSE_TRIES) throw refusalIn(response);
  }
}

async function unpauseAll(objects: readonly KubeObject[], connection: Connection): Promise<void> {
  const faults: string[] = [];
  for (const object of objects)
    await unpause(object, connection).catch((error) => faults.push(`${object.id} stays paused: ${causeOf(error)}`));
  if (faults.length > 0) throw new ApiError(faults.join('; '));
}

/**
 * Runs `work` on the source as it is while paused, as `clusterctl move --to-directory` reads it, and unpauses it again.
 * Nothing is marked, so after a kill it looks like a move of clusterctl's that has only paused.
 */
export async function whilePaused<T>(
  objects: readonly KubeObject[],
  reader: ClusterReader,
  stop: AbortSignal,
  work: () => Promise<T>,
): Promise<T> {
  const connection = { client: reader.client, resources: (await reader.facts()).served.resources };
  const touched: KubeObject[] = [];
  try {
    for (const kind of PAUSED_KINDS.toReversed()) {
      for (const object of objects.filter((one) => one.groupKind === kind && !isPaused(one, one.body))) {
        stop.throwIfAborted();
        touched.unshift(object);
        await pause(object, connection);
      }
    }
    await waitForControllers(
      objects.filter(({ annotations }) => BLOCK_MOVE_ANNOTATION in annotations),
      connection,
      stop,
    );
    return await work();
  } finally {
    await unpauseAll(touched, connection);
  }
}
