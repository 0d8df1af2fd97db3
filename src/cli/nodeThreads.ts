import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Threads } from '../core';

/** The build puts yamlThread.ts beside the command under this name. */
const THREAD_FILE = 'yaml.js';

export const nodeThreads: Threads = {
  cores: availableParallelism(),
  start(onAnswer, onFailure) {
    const worker = new Worker(new URL(THREAD_FILE, import.meta.url));
    worker.on('message', onAnswer).on('error', onFailure).on('exit', onFailure);
    return { post: (batch) => worker.postMessage(batch), terminate: () => void worker.terminate() };
  },
};
