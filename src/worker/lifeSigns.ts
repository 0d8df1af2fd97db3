// A browser does not report a worker that never runs, or that ends without an error, so each worker reports itself.

/** `locked` means that the worker holds its Web Lock. The browser releases the lock when the worker ends. */
export type LifeSign = { lifeSign: 'started' | 'locked' };

/** Call it before any other listener is added: the first message is from `startWorker`, and names the lock. */
export function giveLifeSigns(): void {
  const give = (lifeSign: LifeSign['lifeSign']): void => postMessage({ lifeSign });
  const onFirst = (event: MessageEvent<string>): void => {
    event.stopImmediatePropagation();
    give('started');
    // There are no locks over plain http, or where storage is blocked.
    navigator.locks?.request(event.data, () => new Promise(() => give('locked'))).catch(() => undefined);
  };
  addEventListener('message', onFirst, { once: true });
}

/** For a helper of the engine: gives its life signs, and then the port that its work comes over. */
export function portToEngine(): Promise<MessagePort> {
  giveLifeSigns();
  return new Promise((resolve) => addEventListener('message', ({ data }) => resolve(data), { once: true }));
}

/** Resolves when the lock's holder has ended. Never resolves if this page cannot see the lock. */
export async function released(lock: string): Promise<void> {
  // If the page was opened from a file, its worker's locks may be separate from the page's.
  const isShared = await navigator.locks.request(lock, { ifAvailable: true }, (granted) => !granted);
  return isShared ? navigator.locks.request(lock, () => undefined) : new Promise(() => undefined);
}
