import { parentPort } from 'node:worker_threads';
import { batchAsJson } from '../core/input/batch';

parentPort?.on('message', (batch: string) => parentPort?.postMessage(batchAsJson(batch)));
