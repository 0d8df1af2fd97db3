// Turns a kubeconfig's cluster and user into the TLS options and headers of a request.
import { readFileSync } from 'node:fs';
import type { Agent, OutgoingHttpHeaders } from 'node:http';
import type { RequestOptions } from 'node:https';
import { dirname, resolve } from 'node:path';
import type { Cluster, User } from '@kubernetes/client-node/dist/config_types.js';
import { cached } from '../core/util/collections';
import { isMapping, type Json, listAt, textAt, valueAt } from '../core/util/json';
import { agentFor } from './agent';
import { type Credential, CredentialCache, oneAtATime } from './credential';
import { pluginCredentials } from './credentialPlugin';
import { oidcCredential } from './oidc';
import { namedAuthority } from './trustStore';

/** A kubeconfig entry. `read` is the client library's view, which lacks some keys of `written`. */
export interface Entry<T> {
  path: string;
  read: T;
  written: Json;
}

export interface SignedIn {
  options: RequestOptions;
  /** Call this after a 401, so that the next request fetches a new credential. */
  refused(): void;
}

/** Token and certificate files are rotated, so they are read again this often. */
const REREAD_MS = 60_000;

function tokenOf({ path, read, written }: Entry<User>): string | undefined {
  const file = textAt(written, 'tokenFile');
  try {
    return (file && readFileSync(resolve(dirname(path), file), 'utf8').trim()) || read.token;
  } catch (error) {
    if (read.token) return read.token;
    throw error;
  }
}

/** The credential in the kubeconfig or in the files that it names. No plugin or OIDC provider is asked. */
async function storedCredential(user: Entry<User>): Promise<Credential> {
  const { authProvider, username, password = '' } = user.read;
  const { KubeConfig } = await import('@kubernetes/client-node/dist/config.js');
  const config = new KubeConfig();
  config.loadFromClusterAndUser(
    { name: '', server: '', skipTLSVerify: false },
    {
      ...user.read,
      token: tokenOf(user),
      exec: undefined,
      authProvider: authProvider?.name === 'oidc' ? undefined : authProvider,
    },
  );
  const options: RequestOptions = {};
  await config.applyToHTTPSOptions(options);
  const basic = username && `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
  return {
    authorization: (options.headers as Record<string, string> | undefined)?.Authorization ?? basic,
    ...(options.cert && { cert: String(options.cert), key: options.key?.toString() }),
    expiresAt: Date.now() + REREAD_MS,
  };
}

/** As in kubectl, a static credential wins over a plugin or OIDC. */
function credentialsOf(user: Entry<User>, cluster: Json, ca: string | undefined): CredentialCache {
  const { path, read, written } = user;
  const hasHeader = read.token || read.username || textAt(written, 'tokenFile');
  const exec = valueAt(written, 'exec');
  if (exec && !hasHeader && !read.certData && !read.certFile)
    return pluginCredentials(exec, dirname(path), cluster, ca);
  const oidc = (): Promise<Credential> => oidcCredential(path, read.name, valueAt(written, 'auth-provider', 'config'));
  return new CredentialCache(async () => ({
    ...(await storedCredential(user)),
    ...(read.authProvider?.name === 'oidc' && !hasHeader && (await oneAtATime(oidc))),
  }));
}

/** Go sends text as UTF-8, and Node sends each character as one byte. */
const headerValue = (value: Json): string => Buffer.from(String(value)).toString('latin1');

function impersonation(user: Json | undefined): OutgoingHttpHeaders {
  const extra = valueAt(user, 'as-user-extra');
  const escaped = (key: string): string => encodeURIComponent(key).replaceAll('(', '%28').replaceAll(')', '%29');
  const headers: [string, Json[]][] = [
    ['User', [textAt(user, 'as')].filter(Boolean)],
    ['Uid', [textAt(user, 'as-uid')].filter(Boolean)],
    ['Group', listAt(user, 'as-groups')],
    ...Object.keys(isMapping(extra) ? extra : {}).map((key): [string, Json[]] => [
      `Extra-${escaped(key)}`,
      listAt(extra, key),
    ]),
  ];
  return Object.fromEntries(
    headers
      .filter(([, values]) => values.length > 0)
      .map(([name, values]) => [`Impersonate-${name}`, values.map(headerValue)]),
  );
}

export function signIn(cluster: Entry<Cluster>, user: Entry<User> | undefined): () => Promise<SignedIn> {
  const { server, skipTLSVerify, caFile, caData } = cluster.read;
  const ca = namedAuthority(caData, caFile);
  // Without TLS, credentials go only to a server that is marked insecure.
  const credentials =
    user && (server.startsWith('https:') || skipTLSVerify)
      ? credentialsOf(user, cluster.written, ca)
      : new CredentialCache(async () => ({}));
  const headers = impersonation(user?.written);
  // One agent for each client certificate, so that a new token keeps the open connections.
  const agents = new Map<string | undefined, Agent>();
  return async () => {
    const credential = await credentials.get();
    const { authorization, cert, key } = credential;
    const agent = cached(agents, cert, () => agentFor({ ...cluster.read, ca, cert, key }));
    return {
      options: { agent, headers: { ...headers, ...(authorization && { Authorization: authorization }) } },
      refused: () => credentials.forget(credential),
    };
  };
}
