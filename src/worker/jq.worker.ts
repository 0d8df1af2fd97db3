import { loadJq } from 'jq-wasm/inline';
import { answerCall, type JqCall, type JqMessage } from '../core/mutate/jqHost';
import { portToEngine } from './lifeSigns';

portToEngine().then(async (port) => {
  const send = (message: JqMessage): void => port.postMessage(message);
  await loadJq().then(
    (jq) => {
      port.onmessage = ({ data }: MessageEvent<JqCall>) => send(answerCall(jq.raw, data));
      send('ready');
    },
    (error: Error) => send({ stdout: '', stderr: `jq could not be loaded: ${error.message}`, exitCode: 1 }),
  );
});
