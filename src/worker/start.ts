import { type LifeSign, released } from './lifeSigns';

/** How long to wait before each further attempt. Slow attempts keep running, and the first to answer is kept. */
const WAITS_MS = [1000, 2000, 4000, 8000];

export type OnDeath = (reason: string, hadStarted: boolean) => void;

/** The workers that have not ended. Holding them also stops Firefox from garbage-collecting a running one. */
const running = new Set<WatchedWorker>();

/** A worker that either answers or is reported dead, once. Messages wait until it has started. */
class WatchedWorker extends EventTarget {
  private readonly url: string;
  private readonly onDeath: OnDeath;
  private readonly attempts: Worker[] = [];
  private readonly waiting: [unknown, Transferable[]][] = [];
  private worker: Worker | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(url: string, onDeath: OnDeath) {
    super();
    this.url = url;
    this.onDeath = onDeath;
    this.attempt();
    running.add(this);
  }

  postMessage(message: unknown, transfer: Transferable[] = []): void {
    if (this.worker) this.worker.postMessage(message, transfer);
    else this.waiting.push([message, transfer]);
  }

  onMessage<T>(listener: (message: T) => void): void {
    this.addEventListener('message', (event) => listener((event as MessageEvent<T>).data));
  }

  terminate(): void {
    running.delete(this);
    this.endAttempts();
    this.worker?.terminate();
  }

  private attempt(fault = 'The browser did not start its worker.'): void {
    clearTimeout(this.timer);
    const wait = WAITS_MS[this.attempts.length];
    if (wait === undefined) {
      this.die(fault);
      return;
    }
    const worker = new Worker(this.url);
    const lock = `moveorder.worker.${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
    this.attempts.push(worker);
    this.timer = setTimeout(() => this.attempt(), wait);
    worker.addEventListener('message', ({ data }: MessageEvent<Partial<LifeSign> | undefined>) => {
      if (!running.has(this) || (this.worker ?? worker) !== worker) return;
      if (data?.lifeSign === 'started') this.keep(worker);
      else if (data?.lifeSign === 'locked') this.watch(lock);
      else this.dispatchEvent(new MessageEvent('message', { data }));
    });
    worker.addEventListener('error', (event) => {
      // Unhandled, the error would be reported as a failure of the page.
      event.preventDefault();
      if (worker === this.worker) this.die(event.message || 'Its worker failed.');
      else if (!this.worker && running.has(this)) this.attempt(event.message || undefined);
    });
    worker.postMessage(lock);
  }

  private keep(worker: Worker): void {
    this.worker = worker;
    this.endAttempts();
    for (const [message, transfer] of this.waiting.splice(0)) worker.postMessage(message, transfer);
  }

  private watch(lock: string): void {
    released(lock).then(
      () => this.die('The browser ended its worker, perhaps for lack of memory.'),
      () => undefined,
    );
  }

  private endAttempts(): void {
    clearTimeout(this.timer);
    URL.revokeObjectURL(this.url);
    for (const one of this.attempts.splice(0)) if (one !== this.worker) one.terminate();
  }

  private die(reason: string): void {
    if (!running.has(this)) return;
    this.terminate();
    this.onDeath(reason, this.worker !== undefined);
  }
}

export type { WatchedWorker };

/**
 * The script has to call `giveLifeSigns`. A worker made from a blob inherits the page's Content Security Policy. One
 * loaded from an address would be free to connect, and would not start from a file.
 */
export function startWorker(script: string, onDeath: OnDeath): WatchedWorker {
  return new WatchedWorker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })), onDeath);
}
