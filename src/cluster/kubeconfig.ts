import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import { causeOf } from '../core/util/errors';
import { type Json, listAt } from '../core/util/json';
import { writeJson } from '../core/util/jsonText';
import { entryIn, KubeconfigError, readKubeconfig } from './kubeconfigFile';
import { podKubeconfig } from './serviceAccount';
import type { Entry, SignedIn } from './signIn';

export interface Endpoint {
  context: string;
  server: string;
  /** The file with the context, its cluster and its user. Undefined if they span files, or for a Pod's ServiceAccount. */
  file: string | undefined;
  /** The context's default namespace. */
  namespace: string | undefined;
  /** TLS, proxy and credentials, for one request. */
  access(): Promise<SignedIn>;
}

interface Source {
  path: string;
  document: Json;
}

const sourceAt = (path: string): Source => ({ path, document: readKubeconfig(path).document });

/**
 * Finds kubeconfigs as kubectl does: the named file, `KUBECONFIG`, the home folder, and then the Pod's ServiceAccount.
 * Unlike kubectl, it never falls back to the Pod when a file was asked for.
 */
function sourcesFor(named: string | undefined): Source[] {
  if (named !== undefined) return [sourceAt(named)];
  const listed = (process.env.KUBECONFIG ?? '').split(delimiter).filter(Boolean);
  const existing = listed.filter((one) => existsSync(one));
  if (listed.length > 0) return (existing.length > 0 ? existing : listed).map(sourceAt);
  const usual = join(homedir(), '.kube', 'config');
  const isBlank = !existsSync(usual) || listAt(sourceAt(usual).document, 'clusters').length === 0;
  const pods = isBlank && podKubeconfig();
  return [pods ? { path: "The Pod's ServiceAccount", document: pods } : sourceAt(usual)];
}

/** kubectl takes a bare host and port for plain HTTP. */
function urlOf(server: string): URL | undefined {
  const address = server.includes('://') ? server : `http://${server}`;
  return /^https?:/i.test(address) && URL.canParse(address) ? new URL(address) : undefined;
}

/** As in kubectl, the first file that defines a name wins. `flag` is named in the error for an unknown context. */
export async function openKubeconfig(
  file: string | undefined,
  chosen: string | undefined,
  flag = '--context',
): Promise<Endpoint> {
  const sources = sourcesFor(file);
  const path = sources.map((one) => one.path).join(delimiter);
  const { KubeConfig } = await import('@kubernetes/client-node/dist/config.js');
  const { signIn } = await import('./signIn');
  const files = sources.map(({ path, document }) => {
    const config = new KubeConfig();
    config.loadFromString(writeJson(document), { onInvalidEntry: 'filter' });
    config.makePathsAbsolute(dirname(resolve(path)));
    return { path: resolve(path), document, config };
  });
  const first = <T>(find: (config: KubeConfig) => T | null): T | undefined =>
    files.map(({ config }) => find(config)).find(Boolean) ?? undefined;
  const entry = <T>(kind: 'cluster' | 'user', name: string, find: (config: KubeConfig) => T | null) =>
    files.flatMap(({ path, document, config }): Entry<T>[] => {
      const read = find(config);
      return read ? [{ path, read, written: entryIn(document, kind, name) ?? {} }] : [];
    })[0];

  const context = chosen ?? first((config) => config.getCurrentContext()) ?? '';
  const named = first((config) => config.getContextObject(context));
  if (!named) {
    const names = files.flatMap(({ config }) => config.getContexts()).map(({ name }) => name);
    const advice = names.length > 0 ? `Choose one with ${flag}: ${names.join(', ')}.` : 'It has no contexts.';
    throw new KubeconfigError(`${path} has no ${context ? `context named ${context}` : 'current context'}. ${advice}`);
  }
  const cluster = entry('cluster', named.cluster, (config) => config.getCluster(named.cluster));
  const url = cluster && urlOf(String(cluster.read.server));
  if (!url) throw new KubeconfigError(`${path}: context ${context} has no cluster with an http or https server.`);
  const server = url.origin + url.pathname.replace(/\/+$/, '');
  const user = entry('user', named.user, (config) => config.getUser(named.user));

  const home = files.find(({ config }) => config.getContextObject(context))?.path;
  const isInOneFile = home === cluster.path && home === (user ?? cluster).path && existsSync(home);

  let access: (() => Promise<SignedIn>) | undefined;
  return {
    context,
    namespace: named.namespace || undefined,
    server,
    file: isInOneFile ? home : undefined,
    async access() {
      try {
        access ??= signIn({ ...cluster, read: { ...cluster.read, server } }, user);
        return await access();
      } catch (error) {
        const { syscall, path } = error as NodeJS.ErrnoException;
        throw syscall === 'open' ? new Error(`${path}: ${causeOf(error)}`) : error;
      }
    },
  };
}
