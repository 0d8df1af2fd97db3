import { parentPort } from 'node:worker_threads';
import { answerTo, type Batch } from '../core/input/batch';

parentPort?.on('message', (batch: Batch) => parentPort?.postMessage(answerTo(batch)));
