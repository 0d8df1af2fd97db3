// `--wait` waits for the source to be at rest, and for the target to take over.

import type { Code, Finding } from '../core/findings/finding';
import { joinAlike } from '../core/findings/groups';
import { CLUSTER, MACHINE } from '../core/kube/kinds';
import { isClusterApiGroup } from '../core/kube/knownKinds';
import { type Expected, takeoverFindings } from '../core/target/takeover';
import type { Side } from '../core/transfer/request';
import type { Round } from '../core/transfer/round';
import { type ApiClient, ApiError } from './client';
import type { Listener } from './events';
import type { ClusterReader } from './reader';

const POLL_MS = 2000;
/** Polling takes at most this share of the time, so that a large fleet does not keep the server busy. */
const LOOKING_SHARE = 0.25;

/** The findings that a rollout raises. */
export const ROLLOUT_CODES: readonly Code[] = ['not-at-rest', 'not-provisioned', 'not-restorable'];
/** The errors that may clear when a rollout ends. */
const TRANSIENT_CODES: readonly Code[] = [
  ...ROLLOUT_CODES,
  'move-aborts',
  'stranded',
  'garbage-collected',
  'missing-reference',
];

export interface WaitOptions {
  waitMs: number;
  listener: Listener;
  stop: AbortSignal;
}

/** Polls until `look` finds nothing, finds something fatal, or the time is up. Returns the last findings. */
async function poll(
  side: Side,
  look: () => Promise<readonly Finding[]>,
  client: ApiClient,
  { waitMs, listener, stop }: WaitOptions,
): Promise<readonly Finding[]> {
  for (let waited = 0; ; ) {
    const began = performance.now();
    const left = await look();
    const lookMs = performance.now() - began;
    waited += lookMs;
    if (left.length === 0 || left.some(({ isFatal }) => isFatal) || waited >= waitMs) return left;
    listener({ type: 'awaiting', side, findings: left });
    const pauseMs = Math.min(Math.max(POLL_MS, lookMs / LOOKING_SHARE - lookMs), waitMs - waited);
    await client.pause(pauseMs);
    waited += pauseMs;
    stop.throwIfAborted();
  }
}

/** Returns the first round whose Clusters are at rest. On a timeout, the findings that it waited for become errors. */
export async function roundAtRest(next: () => Promise<Round>, client: ApiClient, options: WaitOptions): Promise<Round> {
  let round = await next();
  let isFirst = true;
  const look = async (): Promise<Finding[]> => {
    if (!isFirst) round = await next();
    isFirst = false;
    const { findings, request } = round;
    const isHopeless = findings.some(({ severity, code }) => severity === 'error' && !TRANSIENT_CODES.includes(code));
    return isHopeless
      ? []
      : findings.filter(
          ({ code, severity }) => severity !== 'note' && ROLLOUT_CODES.includes(code) && !request.ignore.includes(code),
        );
  };
  const left = new Set(await poll('source', look, client, options));
  return { ...round, findings: round.findings.map((one) => (left.has(one) ? { ...one, severity: 'error' } : one)) };
}

/** Returns what is still wrong when the time is up. `inSource` reports objects that were recreated in the source. */
export async function awaitTakeover(
  expected: Expected,
  target: ClusterReader,
  options: WaitOptions,
  inSource: () => Promise<Finding[]> = async () => [],
): Promise<Finding[]> {
  const withStatus = [...expected.before.values()].filter(({ group, body }) => isClusterApiGroup(group) && body.status);
  const kinds = [...new Set([CLUSTER, MACHINE, ...withStatus.map(({ groupKind }) => groupKind)])];
  const namespaces = expected.clusters.map(({ namespace }) => namespace);
  const lookOnce = async (): Promise<Finding[]> => {
    const [{ objects, unlisted }, back] = await Promise.all([target.scan(namespaces, 'whole', kinds), inSource()]);
    const [kind, reason] = [...unlisted][0] ?? [];
    if (kind) throw new ApiError(`${kind} could not be listed (${reason})`);
    return back.length > 0 ? back : takeoverFindings(expected, objects);
  };
  // A rollout can begin just after the status appears, so a good result is checked once more.
  const look = async (): Promise<Finding[]> => {
    const left = await lookOnce();
    return left.length > 0 ? left : target.client.pause(POLL_MS).then(lookOnce);
  };
  return joinAlike([...(await poll('target', look, target.client, options))]);
}
