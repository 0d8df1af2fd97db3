import { isPaused, PAUSED_KINDS, pausePatch } from '../core/clusterctl/pausing';
import { BLOCK_MOVE_ANNOTATION } from '../core/clusterctl/preflight';
import type { KubeObject } from '../core/kube/object';
import { patchFor } from '../core/transfer/move/content';
import { ApiError, isSuccess, reasonIn } from './client';
import { objectPath } from './discovery';
import { waitForControllers } from './mover';
import type { ClusterReader } from './reader';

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
  const setPaused = async (object: KubeObject, pauses: boolean): Promise<void> => {
    const response = await reader.client.send(
      'PATCH',
      objectPath(object, connection.resources),
      patchFor(object, pausePatch(object, pauses)),
    );
    if (!isSuccess(response))
      throw new ApiError(`${object.id} could not be ${pauses ? 'paused' : 'unpaused'}: ${reasonIn(response)}`);
  };
  const touched: KubeObject[] = [];
  try {
    for (const kind of PAUSED_KINDS.toReversed()) {
      for (const object of objects.filter((one) => one.groupKind === kind && !isPaused(one, one.body))) {
        stop.throwIfAborted();
        touched.unshift(object);
        await setPaused(object, true);
      }
    }
    await waitForControllers(
      objects.filter(({ annotations }) => BLOCK_MOVE_ANNOTATION in annotations),
      connection,
      stop,
    );
    return await work();
  } finally {
    for (const object of touched) await setPaused(object, false);
  }
}
