import { readFileSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import { dirname, resolve } from 'node:path';
import type { User } from '@kubernetes/client-node/dist/config_types.js';
import { parseYaml } from '../core/kube/yaml';
import { causeOf } from '../core/util/errors';
import { type Json, listAt, textAt } from '../core/util/json';
import { credentialFrom } from './credentialPlugin';

/** The cluster that a kubeconfig points at. */
export interface Endpoint {
  context: string;
  server: string;
  /** TLS, proxy and credentials. They are worked out once, until they are forgotten. */
  requestOptions(): Promise<RequestOptions>;
  forgetCredentials(): void;
}

/** The file cannot be used. The message says why. */
export class KubeconfigError extends Error {}

function readDocument(path: string): Json {
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch (error) {
    throw new KubeconfigError(`${path || 'the kubeconfig'}: Cannot be read: ${causeOf(error)}.`);
  }
  // The client's own message would quote the lines around a fault, keys and all.
  const parsed = parseYaml(text);
  if (parsed.fault) throw new KubeconfigError(`${path}:${parsed.fault.line}: Cannot be parsed: ${parsed.fault.cause}.`);
  return parsed.values[0] ?? {};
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
    throw new KubeconfigError(`${path} has no ${context ? `context named ${context}` : 'current context'}. ${advice}`);
  }
  const cluster = config.getCluster(named.cluster);
  if (!cluster || !/^https?:\/\//.test(cluster.server) || !URL.canParse(cluster.server))
    throw new KubeconfigError(`${path}: context ${context} has no cluster with an http or https server.`);

  const written = listAt(document, 'users').find((one) => textAt(one, 'name') === named.user);
  const tokenFile = textAt(written, 'user', 'tokenFile');
  const groups = listAt(written, 'user', 'as-groups').map(String);
  const isPlain = cluster.server.startsWith('http:');
  // kubectl sends no credentials without TLS. The client refuses such a server unless it is marked insecure.
  const user: User = (!(isPlain && !cluster.skipTLSVerify) && config.getUser(named.user)) || { name: named.user };
  const freshOptions = async (): Promise<RequestOptions> => {
    const credential = user.exec && (await credentialFrom(user.exec, cluster, folder));
    config.loadFromOptions({
      clusters: [{ ...cluster, skipTLSVerify: cluster.skipTLSVerify || isPlain }],
      users: [{ ...user, exec: undefined, ...credential }],
      contexts: [named],
      currentContext: context,
    });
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
  const explain = (error: NodeJS.ErrnoException): never => {
    throw error.syscall === 'open' ? new Error(`${error.path}: ${causeOf(error)}`) : error;
  };
  let options: Promise<RequestOptions> | undefined;
  return {
    context,
    server: origin + pathname.replace(/\/$/, ''),
    requestOptions() {
      options ??= freshOptions().catch(explain);
      return options;
    },
    forgetCredentials() {
      options = undefined;
    },
  };
}
