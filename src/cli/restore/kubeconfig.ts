import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import { dirname, resolve } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node';
import type { Cluster, User } from '@kubernetes/client-node/dist/config_types.js';
import { type Json, listAt, textAt, valueAt } from '../../core/manifest/json';
import { parseYaml } from '../../core/manifest/yaml';
import { causeOf, Failure } from '../failure';

/** The cluster that a kubeconfig points at. */
export interface Endpoint {
  context: string;
  server: string;
  /** TLS, proxy and credentials. It runs the credential plugin, unless its last answer still holds. */
  requestOptions(): Promise<RequestOptions>;
}

function readDocument(path: string): Json {
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch (error) {
    throw new Failure(`${path || 'the kubeconfig'}: Cannot be read: ${causeOf(error)}.`);
  }
  // The client's own message would quote the lines around a fault, keys and all.
  const parsed = parseYaml(text);
  if (parsed.fault) throw new Failure(`${path}:${parsed.fault.line}: Cannot be parsed: ${parsed.fault.cause}.`);
  return parsed.values[0] ?? {};
}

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

/** The client starts a plugin by its name alone, and keeps a request to log in from the user. */
function runPluginAsKubectl(config: KubeConfig, exec: Json, cluster: Cluster, folder: string): void {
  const execFn = (command: string, args: string[] = [], { env = process.env }: SpawnOptions = {}): ChildProcess => {
    const child = spawn(/[/\\]/.test(command) ? resolve(folder, command) : command, args ?? [], {
      env: { ...env, KUBERNETES_EXEC_INFO: execInfo(exec, cluster) },
      stdio: [isInteractive(exec) ? 'inherit' : 'ignore', 'pipe', 'pipe'],
    });
    child.stderr?.on('data', (text: string) => process.stderr.write(text));
    return child;
  };
  const { authenticators } = config as unknown as { authenticators: object[] };
  for (const authenticator of authenticators) if ('execFn' in authenticator) authenticator.execFn = execFn;
}

/** Only this file is read: not `$KUBECONFIG`, not `~/.kube/config`, and not a Pod's service account. */
export async function openKubeconfig(path: string, chosen: string | undefined): Promise<Endpoint> {
  const document = readDocument(path);
  const folder = dirname(resolve(path));
  const { KubeConfig } = await import('@kubernetes/client-node/dist/config.js');
  const config = new KubeConfig();
  config.loadFromString(JSON.stringify(document), { onInvalidEntry: 'filter' });
  config.makePathsAbsolute(folder);

  const context = chosen ?? config.getCurrentContext();
  const named = context ? config.getContextObject(context) : null;
  if (!named) {
    const names = config.getContexts().map(({ name }) => name);
    const advice = names.length > 0 ? `Choose one with --context: ${names.join(', ')}.` : 'It has no contexts.';
    throw new Failure(`${path} has no ${context ? `context named ${context}` : 'current context'}. ${advice}`);
  }
  const cluster = config.getCluster(named.cluster);
  if (!cluster || !/^https?:\/\//.test(cluster.server) || !URL.canParse(cluster.server))
    throw new Failure(`${path}: context ${context} has no cluster with an http or https server.`);

  const written = listAt(document, 'users').find((one) => textAt(one, 'name') === named.user);
  const tokenFile = textAt(written, 'user', 'tokenFile');
  const groups = listAt(written, 'user', 'as-groups').map(String);
  const isPlain = cluster.server.startsWith('http:');
  // kubectl sends no credentials without TLS. The client refuses such a server unless it is marked insecure.
  const user: User = (!(isPlain && !cluster.skipTLSVerify) && config.getUser(named.user)) || { name: named.user };
  config.loadFromOptions({
    clusters: [{ ...cluster, skipTLSVerify: cluster.skipTLSVerify || isPlain }],
    users: [user],
    contexts: [named],
    currentContext: context,
  });
  if (user.exec) runPluginAsKubectl(config, user.exec, cluster, folder);

  const requestOptions = async (): Promise<RequestOptions> => {
    const options: RequestOptions = {};
    await config.applyToHTTPSOptions(options);
    // The client reads neither of these two keys.
    const token = tokenFile && !isPlain && readFileSync(resolve(folder, tokenFile), 'utf8').trim();
    const more = {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(groups.length > 0 && { 'Impersonate-Group': groups }),
    };
    if (options.agent) Object.assign(options.agent, { keepAlive: true });
    return { ...options, headers: { ...options.headers, ...more } };
  };
  const { origin, pathname } = new URL(cluster.server);
  return { context, server: origin + pathname.replace(/\/$/, ''), requestOptions };
}
