import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const COMMAND = fileURLToPath(new URL('../../dist/cli/moveorder.js', import.meta.url));

/** Runs the built command. `npm test` builds it first; so does `npx vite build --ssr`. */
export function moveorder(args, { input = '', env = {} } = {}) {
  const options = { input, env: { ...process.env, ...env }, encoding: 'utf8', maxBuffer: 2 ** 28 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], options);
  return { status, stdout, stderr };
}
