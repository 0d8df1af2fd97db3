import { loadJq } from 'jq-wasm/inline';
import { answerCall, type JqCall, type JqMessage } from '../core/mutate/jqHost';
import { giveLifeSigns } from './lifeSigns';

const send = (message: JqMessage): void => postMessage(message);

giveLifeSigns();
loadJq().then(
  (jq) => {
    addEventListener('message', ({ data }: MessageEvent<JqCall>) => send(answerCall(jq.raw, data)));
    send('ready');
  },
  (error: Error) => send({ stdout: '', stderr: `jq could not be loaded: ${error.message}`, exitCode: 1 }),
);
