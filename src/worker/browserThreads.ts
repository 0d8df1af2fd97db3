import type { Threads } from '../core/input/pool';
import { startHelper } from './helpers';
import script from './yaml.worker.ts?script';

export const browserThreads: Threads = {
  cores: navigator.hardwareConcurrency,
  start: (onAnswer, onFailure) => startHelper(script, onAnswer, onFailure),
};
