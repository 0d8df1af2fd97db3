// The page starts helper workers for the engine, since in Firefox `new Worker` inside a worker sometimes hangs. Their
// work goes over a separate port, and never through the page.
import { startWorker, type WatchedWorker } from './start';

interface HelperRequest {
  script: string;
  work: MessagePort;
  /** Any message from the engine ends the helper. A message from the page says why the helper died. */
  control: MessagePort;
}

/** Runs in the engine's worker. */
export function startHelper<Heard>(
  script: string,
  onMessage: (message: Heard) => void,
  onDeath: (reason: string) => void,
): { post(message: unknown): void; terminate(): void } {
  const [work, control] = [new MessageChannel(), new MessageChannel()];
  work.port1.onmessage = ({ data }) => onMessage(data);
  control.port1.onmessage = ({ data }) => onDeath(data);
  const helper: HelperRequest = { script, work: work.port2, control: control.port2 };
  postMessage({ helper }, { transfer: [helper.work, helper.control] });
  return {
    post: (message) => work.port1.postMessage(message),
    terminate() {
      work.port1.onmessage = null;
      control.port1.onmessage = null;
      work.port1.close();
      control.port1.postMessage('end');
    },
  };
}

/** Runs in the page. Returns a function that ends all helpers. */
export function hostHelpers(engine: WatchedWorker): () => void {
  const running = new Set<() => void>();
  engine.onMessage(({ helper }: { helper?: HelperRequest }) => {
    if (!helper) return;
    const { script, work, control } = helper;
    const worker = startWorker(script, (reason) => control.postMessage(reason));
    const end = (): void => {
      running.delete(end);
      worker.terminate();
      control.close();
    };
    running.add(end);
    control.onmessage = end;
    worker.postMessage(work, [work]);
  });
  return () => {
    for (const end of running) end();
  };
}
