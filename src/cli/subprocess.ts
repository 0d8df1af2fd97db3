import { spawn } from 'node:child_process';
import { causeOf } from '../core/util/errors';

/** Ten times the largest object that an API server stores. */
const MAX_OUTPUT = 16 * 1024 * 1024;

export interface Ended {
  stdout: Buffer;
  stderr: string;
  /** Why the program failed, as a clause such as "it exited with status 1". */
  fault: string | undefined;
}

/** Runs a program with no shell. At the limit, or on the signal, it is killed along with whatever it started. */
export function runProgram(path: string, input: string, limitMs: number, signal: AbortSignal): Promise<Ended> {
  return new Promise((resolve) => {
    // A process group of its own, so that a wrapper script's children can be killed with it.
    const hasGroup = process.platform !== 'win32';
    const child = spawn(path, [], { detached: hasGroup });
    const chunks = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
    let size = 0;
    const end = (fault: string | undefined): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', onAbort);
      resolve({ stdout: Buffer.concat(chunks.stdout), stderr: Buffer.concat(chunks.stderr).toString(), fault });
    };
    const kill = (fault: string): void => {
      try {
        if (child.pid) process.kill(hasGroup ? -child.pid : child.pid, 'SIGKILL');
      } catch {
        // It ended by itself in the meantime.
      }
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
      end(fault);
    };
    const onAbort = (): void => kill('it was cancelled');
    const timer = setTimeout(() => kill(`it was stopped after ${limitMs / 1000} seconds`), limitMs);
    signal.addEventListener('abort', onAbort);
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].on('data', (chunk: Buffer) => {
        size += chunk.length;
        if (size > MAX_OUTPUT) kill('it printed more than 16 MB');
        else chunks[name].push(chunk);
      });
    }
    child.on('error', (error) => end(`it could not be started (${causeOf(error)}); a script needs a valid #! line`));
    child.on('close', (status, killer) =>
      end(killer ? `it was killed by ${killer}` : status ? `it exited with status ${status}` : undefined),
    );
    // A program that exits without reading closes the pipe. Its status or output says what is wrong.
    child.stdin.on('error', () => {});
    child.stdin.end(input);
  });
}
