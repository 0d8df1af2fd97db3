import { Worker } from 'node:worker_threads';
import { JqHost } from '../core';

/** The build puts jqThread.ts beside the command under this name. */
const THREAD_FILE = 'jq.js';

export function nodeJq(): JqHost {
  return new JqHost((onMessage) => {
    const worker = new Worker(new URL(THREAD_FILE, import.meta.url));
    worker.on('message', onMessage);
    worker.on('error', ({ message }) => onMessage({ stdout: '', stderr: message, exitCode: 1 }));
    return { post: (call) => worker.postMessage(call), terminate: () => void worker.terminate() };
  });
}
