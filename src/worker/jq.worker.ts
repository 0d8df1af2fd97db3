import { loadJq } from 'jq-wasm/inline';
import { answerCall, type JqCall, type JqMessage } from '../core/mutate/jqHost';

const send = (message: JqMessage): void => postMessage(message);

loadJq().then(
  (jq) => {
    addEventListener('message', ({ data }: MessageEvent<JqCall>) => send(answerCall(jq.raw, data)));
    send('ready');
  },
  (error: Error) => send({ stdout: '', stderr: `jq could not be loaded: ${error.message}`, exitCode: 1 }),
);
