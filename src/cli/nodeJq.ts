import { Worker } from 'node:worker_threads';
import { JqHost } from '../core';
import { UsageError } from './exit';

/** The build puts jqThread.ts beside the command under this name. */
const THREAD_FILE = 'jq.js';

export function nodeJq(): Pick<JqHost, 'run' | 'close'> {
  const host = new JqHost((onMessage, onDeath) => {
    const worker = new Worker(new URL(THREAD_FILE, import.meta.url));
    worker.on('message', onMessage);
    let isOver = false;
    // `exit` also fires after `terminate`, when the host may already have started another thread.
    const die = (reason: string): void => {
      if (!isOver) onDeath(reason);
    };
    worker.on('error', ({ message }) => die(message));
    worker.on('exit', (code) => die(`Its thread ended with code ${code}.`));
    return {
      post: (call) => worker.postMessage(call),
      terminate() {
        isOver = true;
        void worker.terminate();
      },
    };
  });
  return {
    // A UsageError prints the reason without a stack trace.
    run: (...call) => host.run(...call).catch(({ message }: Error) => Promise.reject(new UsageError(message))),
    close: () => host.close(),
  };
}
