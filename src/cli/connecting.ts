import { ApiClient } from '../cluster/client';
import type { Listener } from '../cluster/events';
import type { Endpoint } from '../cluster/kubeconfig';
import { ClusterReader } from '../cluster/reader';
import { Catalogue, type References } from '../core';

export const KUBECONFIG_HELP = 'default: KUBECONFIG, or ~/.kube/config';

const NEVER = new AbortController().signal;

export const clientFor = (endpoint: Endpoint, listener: Listener): ApiClient =>
  new ApiClient(endpoint, NEVER, (reason, pauseMs) => listener({ type: 'retry', reason, pauseMs }));

export function readerFor(
  endpoint: Endpoint,
  references: readonly References[] | undefined,
  listener: Listener,
): ClusterReader {
  return new ClusterReader(clientFor(endpoint, listener), new Catalogue(references), listener);
}

/** How long a connection or a plugin that hangs may hold up the exit. */
const GRACE_MS = 1000;

export function exitSoon(code: number): void {
  process.exitCode = code;
  if (code) setTimeout(() => process.exit(), GRACE_MS).unref();
}
