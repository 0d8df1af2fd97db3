import { JqHost, type JqThread } from '../core/mutate/jqHost';
import { startHelper } from './helpers';

/** `fetchScript` gives the text of jq.worker.ts. It is called when the first filter runs, and no sooner. */
export function browserJq(fetchScript: () => Promise<string>): JqHost {
  return new JqHost((onMessage, onDeath) => {
    let worker: JqThread | undefined;
    let isTerminated = false;
    const fail = (): void => {
      if (!isTerminated)
        onMessage({ stdout: '', stderr: 'jq could not be loaded. Check the connection.', exitCode: 1 });
    };
    fetchScript()
      .then((script) => {
        if (!isTerminated) worker = startHelper(script, onMessage, onDeath);
      })
      .catch(fail);
    return {
      post: (call) => worker?.post(call),
      terminate: () => {
        isTerminated = true;
        worker?.terminate();
      },
    };
  });
}
