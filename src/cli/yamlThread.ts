import { parentPort } from 'node:worker_threads';
import { type Batch, batchAsJson } from '../core/input/batch';

parentPort?.on('message', (batch: Batch) => parentPort?.postMessage(batchAsJson(batch)));
