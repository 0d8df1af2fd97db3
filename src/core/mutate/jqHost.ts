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

/** What the thread does with a call. Running out of memory makes jq throw, and leaves it usable. */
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

/** Keeps jq on a thread of its own, since ending that thread is the only way to stop a filter. One call at a time. */
export class JqHost {
  private readonly start: (onMessage: (message: JqMessage) => void) => JqThread;
  private thread: JqThread | undefined;
  private deliver: ((message: JqMessage | undefined) => void) | undefined;
  private isClosed = false;

  constructor(start: JqHost['start']) {
    this.start = start;
  }

  readonly run: RunJq = async (program, input, limitMs) => {
    if (this.isClosed) throw new Error('The run was cancelled.');
    if (!this.thread) {
      const greeting = this.next();
      this.thread = this.start((message) => this.deliver?.(message));
      // Loading jq does not count against the filter's time.
      const first = await greeting;
      if (first !== 'ready') return first;
    }
    const answer = this.next();
    const timer = setTimeout(() => this.stop(), limitMs);
    this.thread?.post({ program, input });
    const message = await answer;
    clearTimeout(timer);
    return message === 'ready' ? undefined : message;
  };

  /** Stops any filter, and makes every later call throw. */
  close(): void {
    this.isClosed = true;
    this.stop();
  }

  private next(): Promise<JqMessage | undefined> {
    return new Promise((resolve) => {
      this.deliver = resolve;
    });
  }

  private stop(): void {
    this.thread?.terminate();
    this.thread = undefined;
    this.deliver?.(undefined);
  }
}
