import { existsSync, readFileSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import type { User } from '@kubernetes/client-node/dist/config_types.js';
import { parseYaml } from '../core/kube/yaml';
import { causeOf } from '../core/util/errors';
import { type Json, listAt, textAt } from '../core/util/json';
import { credentialFrom } from './credentialPlugin';
import { proxyFor } from './proxy';

/** The cluster that a kubeconfig points at. */
export interface Endpoint {
  context: string;
  server: string;
  /** The context's own, if it names one. */
  namespace: string | undefined;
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
    throw new KubeconfigError(
      `${path ? `The kubeconfig ${path}` : 'The kubeconfig'} cannot be read: ${causeOf(error)}.`,
    );
  }
  // The client's own message would quote the lines around a fault, keys and all.
  const parsed = parseYaml(text);
  if (parsed.fault) throw new KubeconfigError(`${path}:${parsed.fault.line}: Cannot be parsed: ${parsed.fault.cause}.`);
  return parsed.values[0] ?? {};
}

/** As kubectl finds them: the one that is named, else those of `KUBECONFIG` that exist, else the one in the home folder. */
function pathsFor(named: string | undefined): string[] {
  const listed = (process.env.KUBECONFIG ?? '').split(delimiter).filter(Boolean);
  if (named !== undefined || listed.length === 0) return [named ?? join(homedir(), '.kube', 'config')];
  const existing = listed.filter((one) => existsSync(one));
  return existing.length > 0 ? existing : listed;
}

/** Of several files, the first that defines a name counts. `flag` is the one that chooses a context. */
export async function openKubeconfig(
  file: string | undefined,
  chosen: string | undefined,
  flag = '--context',
): Promise<Endpoint> {
  const paths = pathsFor(file);
  const path = paths.join(delimiter);
  const { KubeConfig } = await import('@kubernetes/client-node/dist/config.js');
  const files = paths.map((one) => {
    const [document, folder, config] = [readDocument(one), dirname(resolve(one)), new KubeConfig()];
    config.loadFromString(JSON.stringify(document), { onInvalidEntry: 'filter' });
    config.makePathsAbsolute(folder);
    return { document, folder, config };
  });
  const first = <T>(find: (config: KubeConfig) => T | null): T | undefined =>
    files.map(({ config }) => find(config)).find(Boolean) ?? undefined;

  const context = chosen ?? first((config) => config.getCurrentContext()) ?? '';
  const named = first((config) => config.getContextObject(context));
  if (!named) {
    const names = files.flatMap(({ config }) => config.getContexts()).map(({ name }) => name);
    const advice = names.length > 0 ? `Choose one with ${flag}: ${names.join(', ')}.` : 'It has no contexts.';
    throw new KubeconfigError(`${path} has no ${context ? `context named ${context}` : 'current context'}. ${advice}`);
  }
  const stated = first((config) => config.getCluster(named.cluster));
  if (!stated || !/^https?:\/\//.test(stated.server) || !URL.canParse(stated.server))
    throw new KubeconfigError(`${path}: context ${context} has no cluster with an http or https server.`);
  const cluster = { ...stated, proxyUrl: stated.proxyUrl || proxyFor(stated.server) };

  const {
    document,
    folder = '',
    config = new KubeConfig(),
  } = files.find((one) => one.config.getUser(named.user)) ?? {};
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
    namespace: named.namespace || undefined,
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
