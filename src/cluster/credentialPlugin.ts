import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { cached } from '../core/util/collections';
import type { Json } from '../core/util/json';
import { listAt, textAt, valueAt } from '../core/util/json';
import { parseJson, writeJson } from '../core/util/jsonText';
import { type Credential, CredentialCache, oneAtATime } from './credential';

const EXTENSION = 'client.authentication.k8s.io/exec';
const TOLD_KEYS = ['server', 'tls-server-name', 'insecure-skip-tls-verify', 'proxy-url', 'disable-compression'];

function clusterInfo(cluster: Json, ca: string | undefined): Json {
  const extension = listAt(cluster, 'extensions').find((one) => textAt(one, 'name') === EXTENSION);
  return {
    ...Object.fromEntries(TOLD_KEYS.map((key) => [key, valueAt(cluster, key)]).filter(([, value]) => value)),
    ...(ca && { 'certificate-authority-data': Buffer.from(ca).toString('base64') }),
    config: valueAt(extension, 'extension') ?? null,
  };
}

async function run(exec: Json, program: string, cluster: Json): Promise<Credential> {
  const fault = (words: string): Error => new Error(`the credential plugin ${textAt(exec, 'command')} ${words}`.trim());
  const mode = textAt(exec, 'interactiveMode');
  const interactive = Boolean(process.stdin.isTTY) && mode !== 'Never';
  if (mode === 'Always' && !interactive) throw fault('needs a terminal as standard input');
  // Cloud providers' plugins take the apiVersion of their answer from this.
  const info = {
    kind: 'ExecCredential',
    apiVersion: textAt(exec, 'apiVersion'),
    spec: { ...(cluster !== null && { cluster }), interactive },
  };
  const env = Object.fromEntries(listAt(exec, 'env').map((one) => [textAt(one, 'name'), textAt(one, 'value')]));
  const child = spawn(program, listAt(exec, 'args').map(String), {
    env: { ...process.env, ...env, KUBERNETES_EXEC_INFO: writeJson(info) },
    stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'pipe'],
  });
  // Piped, not inherited, so that a plugin that outlives this command does not keep the caller's stderr open.
  child.stderr.pipe(process.stderr, { end: false });
  const [[code], output] = await Promise.all([once(child, 'close'), text(child.stdout)]).catch(({ code }) => {
    throw fault(`could not be started (${code}) ${textAt(exec, 'installHint').replace(/\s+/g, ' ')}`);
  });
  if (code !== 0) throw fault('failed');
  const status = valueAt(parseJson(output), 'status');
  const [token, cert, key] = ['token', 'clientCertificateData', 'clientKeyData'].map((one) => textAt(status, one));
  if (!token && !(cert && key)) throw fault('printed no ExecCredential with a token, or a certificate and its key');
  return {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(cert && key && { cert, key }),
    expiresAt: Date.parse(textAt(status, 'expirationTimestamp')),
  };
}

/** Two contexts that would run a plugin in the same way share one sign-in. */
const caches = new Map<string, CredentialCache>();

/**
 * Runs a kubeconfig's `exec` plugin as kubectl does. The client library misses a plugin beside the kubeconfig, hides
 * login prompts, and can quote a token in an error.
 */
export function pluginCredentials(exec: Json, folder: string, cluster: Json, ca: string | undefined): CredentialCache {
  const command = textAt(exec, 'command');
  const program = /[/\\]/.test(command) ? resolve(folder, command) : command;
  const told = valueAt(exec, 'provideClusterInfo') ? clusterInfo(cluster, ca) : null;
  const create = (): CredentialCache => new CredentialCache(() => oneAtATime(() => run(exec, program, told)));
  return cached(caches, writeJson([exec, program, told]), create);
}
