/**
 * A worker made from a blob inherits the page's Content Security Policy. One loaded from an address would be free to
 * connect, and would not start from a file.
 */
export function startWorker(script: string, onError: (reason: string | undefined) => void): Worker {
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  const worker = new Worker(url);
  const release = (): void => URL.revokeObjectURL(url);
  worker.addEventListener('message', release, { once: true });
  worker.addEventListener('error', (event) => {
    // Unhandled, it would be taken for a failure of whatever started the worker.
    event.preventDefault();
    release();
    onError(event.message || undefined);
  });
  return worker;
}
