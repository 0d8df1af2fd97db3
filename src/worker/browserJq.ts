import { JqHost } from '../core/mutate/jqHost';
import { startWorker, type WatchedWorker } from './start';

/** `fetchScript` gives the text of jq.worker.ts. It is called when the first filter runs, and no sooner. */
export function browserJq(fetchScript: () => Promise<string>): JqHost {
  return new JqHost((onMessage, onDeath) => {
    let worker: WatchedWorker | undefined;
    let isTerminated = false;
    const fail = (): void => {
      if (!isTerminated)
        onMessage({ stdout: '', stderr: 'jq could not be loaded. Check the connection.', exitCode: 1 });
    };
    fetchScript()
      .then((script) => {
        if (isTerminated) return;
        worker = startWorker(script, onDeath);
        worker.onMessage(onMessage);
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
