import { parentPort } from 'node:worker_threads';
import { loadJq } from 'jq-wasm/inline';
import { answerCall, type JqCall } from '../core/mutate/jqHost';

const jq = await loadJq();
parentPort?.on('message', (call: JqCall) => parentPort?.postMessage(answerCall(jq.raw, call)));
parentPort?.postMessage('ready');
