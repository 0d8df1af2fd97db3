import { JqHost } from '../core/mutate/jqHost';

/** jq is fetched when the first filter runs, and no sooner. */
export function browserJq(): JqHost {
  return new JqHost((onMessage) => {
    const worker = new Worker(new URL('./jq.worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('message', ({ data }) => onMessage(data));
    worker.addEventListener('error', (event) => {
      // Unhandled, it would be taken for a failure of the engine's own worker.
      event.preventDefault();
      onMessage({ stdout: '', stderr: 'jq could not be loaded.', exitCode: 1 });
    });
    return { post: (call) => worker.postMessage(call), terminate: () => worker.terminate() };
  });
}
