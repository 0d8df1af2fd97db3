import type { Threads } from '../core/input/pool';
import { startWorker } from './start';
import script from './yaml.worker.ts?script';

/** The engine's worker starts these, so the browser ends them with it when reading is cancelled. */
export const browserThreads: Threads = {
  cores: navigator.hardwareConcurrency,
  start(onAnswer, onFailure) {
    const worker = startWorker(script, onFailure);
    worker.onMessage(onAnswer);
    return { post: (batch) => worker.postMessage(batch), terminate: () => worker.terminate() };
  },
};
