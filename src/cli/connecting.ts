import { InvalidArgumentError, Option } from 'commander';
import { ApiClient } from '../cluster/client';
import type { Listener } from '../cluster/events';
import type { Endpoint } from '../cluster/kubeconfig';
import { ClusterReader } from '../cluster/reader';
import { Catalogue, type References } from '../core';

export const KUBECONFIG_HELP = 'default: KUBECONFIG, or ~/.kube/config';

const NEVER = new AbortController().signal;
/** Requests that go together fail together, and one line says it for all. */
const QUIET_MS = 3000;

/** A server's message can quote an object, and which one is not known here. */
function withoutQuotes(reason: string): string {
  const [, status] = /\((HTTP \d+)\)$/.exec(reason) ?? [];
  const [, webhook] = /failed calling webhook "([\w.-]+)"/.exec(reason) ?? [];
  return webhook ? `the webhook ${webhook} does not answer` : (status ?? reason);
}

export function clientFor(endpoint: Endpoint, listener: Listener): ApiClient {
  let quietUntil = 0;
  return new ApiClient(endpoint, NEVER, (cause, pauseMs) => {
    if (performance.now() < quietUntil) return;
    quietUntil = performance.now() + QUIET_MS;
    listener({ type: 'retry', reason: `${endpoint.context}: ${withoutQuotes(cause)}`, pauseMs });
  });
}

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

const MAX_CONCURRENCY = 200;

export function concurrencyOption(usual: number): Option {
  return new Option(
    '--concurrency <number>',
    `how many objects of one weight and kind may go together (default: ${usual})`,
  ).argParser((text) => {
    if (!/^[1-9]\d*$/.test(text) || Number(text) > MAX_CONCURRENCY)
      throw new InvalidArgumentError(`Give a number from 1 to ${MAX_CONCURRENCY}.`);
    return Number(text);
  });
}
