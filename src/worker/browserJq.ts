import { JqHost } from '../core/mutate/jqHost';
import { startWorker } from './start';

/** `fetchScript` gives the text of jq.worker.ts. It is called when the first filter runs, and no sooner. */
export function browserJq(fetchScript: () => Promise<string>): JqHost {
  return new JqHost((onMessage) => {
    let worker: Worker | undefined;
    let isTerminated = false;
    const fail = (): void => {
      if (!isTerminated)
        onMessage({ stdout: '', stderr: 'jq could not be loaded. Check the connection.', exitCode: 1 });
    };
    fetchScript()
      .then((script) => {
        if (isTerminated) return;
        worker = startWorker(script, fail);
        worker.addEventListener('message', ({ data }) => onMessage(data));
      })
      .catch(fail);
    return {
      post: (call) => worker?.postMessage(call),
      terminate: () => {
        isTerminated = true;
        worker?.terminate();
      },
    };
  });
}
