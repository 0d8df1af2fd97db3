import type { Threads } from '../core/input/pool';
import { startWorker } from './start';
import script from './yaml.worker.ts?script';

/** Only its own listener leads to a worker that is awaited. Firefox would collect both, and reading would never end. */
const running = new Set<Worker>();

/** The engine's worker starts these, so the browser ends them with it when reading is cancelled. */
export const browserThreads: Threads = {
  cores: navigator.hardwareConcurrency,
  start(onAnswer, onFailure) {
    const worker = startWorker(script, onFailure);
    running.add(worker);
    worker.addEventListener('message', ({ data }) => onAnswer(data));
    return {
      post: (batch) => worker.postMessage(batch),
      terminate() {
        running.delete(worker);
        worker.terminate();
      },
    };
  },
};
