import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Cluster, User } from '@kubernetes/client-node/dist/config_types.js';
import type { Json } from '../core/util/json';
import { isMapping, listAt, textAt, valueAt } from '../core/util/json';
import { parseJson } from '../core/util/jsonText';

/** What kubectl tells a credential plugin. The cloud providers' plugins choose their answer's version by it. */
function execInfo(exec: Json, cluster: Cluster): string {
  const caData = cluster.caData ?? (cluster.caFile && readFileSync(cluster.caFile, 'base64'));
  const about = {
    server: cluster.server,
    'certificate-authority-data': caData,
    'tls-server-name': cluster.tlsServerName,
    'insecure-skip-tls-verify': cluster.skipTLSVerify || undefined,
    'proxy-url': cluster.proxyUrl,
  };
  return JSON.stringify({
    apiVersion: textAt(exec, 'apiVersion'),
    kind: 'ExecCredential',
    spec: { interactive: isInteractive(exec), cluster: valueAt(exec, 'provideClusterInfo') ? about : undefined },
  });
}

const isInteractive = (exec: Json): boolean =>
  Boolean(process.stdin.isTTY) && textAt(exec, 'interactiveMode') !== 'Never';

/**
 * Runs a kubeconfig's `exec` as kubectl does, and gives the credential that it prints. The client's own way finds no
 * plugin beside the kubeconfig, hides a request to log in, and can quote a token in an error.
 */
export async function credentialFrom(exec: Json, cluster: Cluster, folder: string): Promise<Omit<User, 'name'>> {
  const command = textAt(exec, 'command');
  const fault = (words: string): Error => new Error(`the credential plugin ${command} ${words}`.trim());
  const env = Object.fromEntries(listAt(exec, 'env').map((one) => [textAt(one, 'name'), textAt(one, 'value')]));
  const child = spawn(/[/\\]/.test(command) ? resolve(folder, command) : command, listAt(exec, 'args').map(String), {
    env: { ...process.env, ...env, KUBERNETES_EXEC_INFO: execInfo(exec, cluster) },
    stdio: [isInteractive(exec) ? 'inherit' : 'ignore', 'pipe', 'pipe'],
  });
  // Through a pipe of ours, so that a plugin that outlives the command does not hold the caller's.
  child.stderr.pipe(process.stderr, { end: false });
  const [[status], output] = await Promise.all([once(child, 'close'), text(child.stdout)]).catch(({ code }) => {
    throw fault(`could not be started (${code}) ${textAt(exec, 'installHint').replace(/\s+/g, ' ')}`);
  });
  if (status !== 0) throw fault('failed');
  const credential = valueAt(parseJson(output), 'status');
  if (!isMapping(credential)) throw fault('printed no ExecCredential');
  const token = textAt(credential, 'token');
  const [certData, keyData] = ['clientCertificateData', 'clientKeyData'].map((key) => btoa(textAt(credential, key)));
  return { ...(token && { token }), ...(certData && { certData, keyData, certFile: undefined, keyFile: undefined }) };
}
