import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node';
import type { Cluster } from '@kubernetes/client-node/dist/config_types.js';
import { type Json, textAt, valueAt } from '../../core/manifest/json';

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

/** The client starts a plugin by its name alone, and keeps a request to log in from the user. This also drops its cached answer. */
export function runPluginAsKubectl(config: KubeConfig, exec: Json, cluster: Cluster, folder: string): void {
  const execFn = (command: string, args: string[] = [], { env = process.env }: SpawnOptions = {}): ChildProcess => {
    const child = spawn(/[/\\]/.test(command) ? resolve(folder, command) : command, args ?? [], {
      env: { ...env, KUBERNETES_EXEC_INFO: execInfo(exec, cluster) },
      stdio: [isInteractive(exec) ? 'inherit' : 'ignore', 'pipe', 'pipe'],
    });
    child.stderr?.on('data', (text: string) => process.stderr.write(text));
    return child;
  };
  const { authenticators } = config as unknown as { authenticators: object[] };
  for (const authenticator of authenticators)
    if ('execFn' in authenticator) Object.assign(authenticator, { execFn, tokenCache: {} });
}

/** The client's own errors can quote the start of a token. */
export function pluginFault(error: NodeJS.ErrnoException, exec: Json): string {
  const plugin = `the credential plugin ${textAt(exec, 'command')}`;
  if (error instanceof SyntaxError || error instanceof TypeError) return `${plugin} printed no ExecCredential`;
  if (!error.syscall?.startsWith('spawn')) return `${plugin} failed`;
  return `${plugin} could not be started (${error.code}) ${textAt(exec, 'installHint').replace(/\s+/g, ' ')}`.trim();
}
