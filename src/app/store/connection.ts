import { type Remote, wrap } from 'comlink';
import { hostHelpers } from '../../worker/helpers';
import { type OnDeath, startWorker, type WatchedWorker } from '../../worker/start';
import type { WorkerEngine } from '../../worker/workerEngine';
import { hostFiles } from './hostFiles';

export type RemoteEngine = Remote<WorkerEngine>;

/** Rejects the calls of a worker that was stopped. The code that stopped it tells the user. */
export class Stopped extends Error {
  constructor() {
    super('The engine was stopped.');
  }
}

const UNFETCHED = 'It could not be fetched. Check the connection, or use moveorder.html, which needs none.';

type Methods = Record<string, (...args: unknown[]) => Promise<unknown>>;

/** An engine whose every call goes through `call`. */
export function intercepted(call: (run: (engine: RemoteEngine) => Promise<unknown>) => Promise<unknown>): RemoteEngine {
  const method =
    (name: string) =>
    (...args: unknown[]) =>
      call(async (engine) => (engine as unknown as Methods)[name]?.(...args));
  return new Proxy({}, { get: (_, name) => method(String(name)) }) as RemoteEngine;
}

/** One worker, from its start to its end. A dead worker never answers, so its open calls are rejected here. */
export class Connection {
  /** The ids of the inputs that it has read. */
  loaded = new Set<string>();
  private worker: WatchedWorker | undefined;
  private endHelpers: (() => void) | undefined;
  /** Wrapped in an object, since awaiting a remote proxy would ask the worker for its `then`. */
  private readonly started: Promise<{ remote: RemoteEngine }>;
  private readonly open = new Set<(reason: Stopped) => void>();
  private isStopped = false;

  readonly engine = intercepted(
    (run) =>
      new Promise((resolve, reject) => {
        if (this.isStopped) return reject(new Stopped());
        this.open.add(reject);
        this.started
          .then(({ remote }) => run(remote))
          .then(resolve, reject)
          .finally(() => this.open.delete(reject));
      }),
  );

  constructor(onDeath: OnDeath) {
    this.started = new Promise((resolve) => {
      // The worker starts only once the page has forbidden connections, so no input is read before that.
      Promise.all([import('../../worker/engine.worker.ts?script'), hostFiles()])
        .then(([{ default: script }]) => {
          if (this.isStopped) return;
          this.worker = startWorker(script, onDeath);
          this.endHelpers = hostHelpers(this.worker);
          resolve({ remote: wrap<WorkerEngine>(this.worker) });
        })
        .catch(() => this.isStopped || onDeath(UNFETCHED, false));
    });
  }

  stop(): void {
    this.isStopped = true;
    this.worker?.terminate();
    this.endHelpers?.();
    for (const reject of this.open) reject(new Stopped());
  }
}
