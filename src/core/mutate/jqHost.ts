import type { JqOutput, RunJq } from './jq';

export interface JqCall {
  program: string;
  input: string;
}

/** A thread that runs jq. It sends `ready` once, and then one output for each call. */
export interface JqThread {
  post(call: JqCall): void;
  terminate(): void;
}

export type JqMessage = 'ready' | JqOutput;

/** Runs in the thread. jq throws when it runs out of memory, and stays usable afterwards. */
export function answerCall(
  raw: (input: string, program: string, flags: string[]) => JqOutput,
  { program, input }: JqCall,
): JqOutput {
  try {
    return raw(input, program, ['-c']);
  } catch (error) {
    return {
      stdout: '',
      stderr: `jq ran out of memory or crashed: ${error instanceof Error ? error.message : error}`,
      exitCode: 1,
    };
  }
}

/** Loading jq does not count against a filter's time, but has to end too. */
const LOAD_LIMIT_MS = 30_000;

/** Undefined if the thread was stopped, and an Error if it died. */
type Heard = JqMessage | Error | undefined;

/** Keeps jq on a thread of its own, since ending that thread is the only way to stop a filter. One call at a time. */
export class JqHost {
  private readonly start: (onMessage: (message: JqMessage) => void, onDeath: (reason: string) => void) => JqThread;
  private thread: JqThread | undefined;
  private deliver: ((heard: Heard) => void) | undefined;
  private isClosed = false;

  constructor(start: JqHost['start']) {
    this.start = start;
  }

  /** A thread that dies is replaced once. A second death throws, since it says nothing about the filter. */
  readonly run: RunJq = async (program, input, limitMs) => {
    let heard = await this.call({ program, input }, limitMs);
    if (heard instanceof Error) heard = await this.call({ program, input }, limitMs);
    if (heard instanceof Error) throw heard;
    return heard === 'ready' ? undefined : heard;
  };

  /** Stops any filter, and makes every later call throw. */
  close(): void {
    this.isClosed = true;
    this.stop();
  }

  private async call(call: JqCall, limitMs: number): Promise<Heard> {
    if (this.isClosed) throw new Error('The run was cancelled.');
    if (!this.thread) {
      const die = (reason: string): void => this.stop(new Error(`jq could not be run. ${reason}`));
      this.thread = this.start((message) => this.deliver?.(message), die);
      const first = await this.next(LOAD_LIMIT_MS, () => die('It did not finish loading.'));
      if (first !== 'ready') {
        this.stop();
        return first;
      }
    }
    this.thread?.post(call);
    return this.next(limitMs, () => this.stop());
  }

  private next(limitMs: number, onLimit: () => void): Promise<Heard> {
    const timer = setTimeout(onLimit, limitMs);
    return new Promise<Heard>((resolve) => {
      this.deliver = resolve;
    }).finally(() => clearTimeout(timer));
  }

  private stop(death?: Error): void {
    this.thread?.terminate();
    this.thread = undefined;
    this.deliver?.(death);
  }
}
