import type { ServerResponse } from 'node:http';
import { ApiError, connect, type Endpoint, type ListRequest, Watch } from '../cluster';
import type { News, Sighting } from '../core';
import { causeOf } from '../core/util/errors';

type Side = 'source' | 'target';

/** Short enough for smooth animation, and long enough that a large move does not flood the page. */
const BATCH_MS = 200;
const HEARTBEAT_BATCHES = 20;

/** Writes a line of JSON for each batch of changes, until a cluster fails, the page leaves, or `ending` is aborted. */
export async function streamNews(
  sides: readonly { side: Side; endpoint: Endpoint; requests: readonly ListRequest[] }[],
  response: ServerResponse,
  ending: AbortController,
): Promise<void> {
  const write = (news: News): void => void response.write(`${JSON.stringify(news)}\n`);
  response.on('close', () => ending.abort());
  const watches = sides.map((one) => {
    const named = (cause: unknown): never => {
      const status = cause instanceof ApiError ? cause.status : undefined;
      throw new ApiError(`The ${one.side}, ${one.endpoint.context}, cannot be followed: ${causeOf(cause)}`, status);
    };
    return {
      ...one,
      named,
      watch: new Watch(
        connect(one.endpoint, undefined, () => {}),
        ending.signal,
      ),
    };
  });
  let pending: Partial<Record<Side, Sighting[]>> = {};
  let idle = 0;
  const flush = (): void => {
    if (Object.keys(pending).length === 0 && ++idle < HEARTBEAT_BATCHES) return;
    write(pending);
    [pending, idle] = [{}, 0];
  };
  const timer = setInterval(flush, BATCH_MS);
  try {
    const lists = await Promise.all(watches.map(({ watch, requests, named }) => watch.begin(requests).catch(named)));
    write(Object.fromEntries(watches.map(({ side }, at) => [side, lists[at]])));
    await Promise.race(
      watches.map(({ side, watch, named }) =>
        watch
          .run((sighting) => {
            pending[side] ??= [];
            pending[side].push(sighting);
          })
          .catch(named),
      ),
    );
  } catch (error) {
    if (!ending.signal.aborted)
      write({ fault: causeOf(error), isForbidden: error instanceof ApiError && error.status === 403 });
  } finally {
    clearInterval(timer);
    ending.abort();
    response.end();
  }
}
