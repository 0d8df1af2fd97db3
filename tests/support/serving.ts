import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';

/** Starts a `moveorder ui` on a free port, and stops it when the test ends. */
export async function serving([program, ...args], options = {}) {
  const child = spawn(program, [...args, '--port', '0'], options);
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill();
    await closed;
  });
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  const [line] = await Promise.race([once(child.stdout, 'data'), closed.then(() => Promise.reject(new Error(stderr)))]);
  return { url: String(line).trim(), stderr: () => stderr };
}
