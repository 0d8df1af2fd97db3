import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const COMMAND = fileURLToPath(new URL('../../dist/cli/moveorder.js', import.meta.url));

/** Node parses the certificates of this variable at every start. */
const envWith = (more) => ({ ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...more });

/** Runs the built command. `npm test` builds it first; so does `npx vite build --ssr`. */
export function moveorder(args, { input = '', env = {} } = {}) {
  const options = { input, env: envWith(env), encoding: 'utf8', maxBuffer: 2 ** 28 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], options);
  return { status, stdout, stderr };
}

/** Does not block, so that a server in this process can answer it. The promise has the process as `child`. */
export function startMoveorder(args, { input = '', env = {} } = {}) {
  // These runs wait for servers, so V8's optimizer would cost more than it saves.
  const child = spawn(process.execPath, ['--no-opt', COMMAND, ...args], { env: envWith(env) });
  child.stdin.on('error', () => {}).end(input);
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  return Object.assign(
    ended.then(([[status, signal], stdout, stderr]) => ({ status: status ?? signal, stdout, stderr })),
    { child },
  );
}
