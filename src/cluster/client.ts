// Sends raw JSON, because the client library's typed calls drop the fields that its models do not know.
import { type ClientRequest, type IncomingMessage, request as plainRequest } from 'node:http';
import { type RequestOptions, request as tlsRequest } from 'node:https';
import { text as textOf } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { version } from '../../package.json';
import { type Json, textAt } from '../core/util/json';
import { parseJson, writeJson } from '../core/util/jsonText';
import type { Endpoint } from './kubeconfig';

export type Method = 'GET' | 'POST' | 'PATCH' | 'PUT' | 'DELETE';

export interface Sending {
  /** Asks for a list's metadata alone. */
  metadataOnly?: boolean;
  /** The request has a resourceVersion precondition, so a 409 is not retried. */
  isConditional?: boolean;
  /** For the Lease's own writes, which `beforeWrite` waits for. */
  skipsBeforeWrite?: boolean;
  retryPolicy?: RetryPolicy;
}

export interface ApiResponse {
  status: number;
  body: Json;
  warnings: string[];
  /** An earlier try may have been carried out, without its answer arriving. */
  mayBeRepeat: boolean;
}

export class ApiError extends Error {
  /** Undefined if the server gave no answer. */
  readonly status: number | undefined;

  constructor(message: string, status?: number) {
    super(message);
    this.status = status;
  }
}

export const refusalIn = (response: Pick<ApiResponse, 'status' | 'body'>): ApiError =>
  new ApiError(reasonIn(response), response.status);

export interface RetryPolicy {
  /** The pause before each further try. */
  pausesMs: readonly number[];
  /** For each try. An API server itself gives up after a minute. */
  timeoutMs: number;
}

const RETRY_POLICY: RetryPolicy = {
  pausesMs: [250, 500, 1000, 2000, 4000, 8000, 15_000, 15_000, 15_000],
  timeoutMs: 70_000,
};
/** For checks and optional requests, where a quick failure is better than a long wait. */
export const IMPATIENT: RetryPolicy = { pausesMs: [250, 1000], timeoutMs: 35_000 };
/** A server that has never answered probably has a wrong address, so it gets fewer tries. */
const FIRST_CONTACT = { retries: 2, timeoutMs: 15_000 };
const MAX_RETRY_AFTER_MS = 60_000;

/** 500 is also what an unreachable webhook gives. */
const RETRYABLE_STATUSES = [429, 500, 502, 503, 504];
const RETRYABLE_CODES = /^(ECONN|ETIMEDOUT|EPIPE|EHOST|ENET|EAI_AGAIN)/;

const metadataAs = (kind: string): string => `application/json;as=${kind};g=meta.k8s.io;v=v1,application/json`;

export type Reply = Omit<ApiResponse, 'mayBeRepeat'> & { retryAfterMs: number };

function reasonIn({ status, body }: Pick<ApiResponse, 'status' | 'body'>): string {
  return `${textAt(body, 'message') || 'the server gave no reason'} (HTTP ${status})`;
}

export const isSuccess = ({ status }: ApiResponse): boolean => status >= 200 && status < 300;

export class ApiClient {
  /** Awaited before each try of a write. It throws if this run may no longer write. */
  beforeWrite: (() => Promise<void>) | undefined;
  private hasAnswered = false;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly onRetry: (reason: string, pauseMs: number) => void,
    private readonly retryPolicy = RETRY_POLICY,
  ) {}

  /** Undefined for a 404. */
  async get(path: string): Promise<Json | undefined> {
    const answer = await this.send('GET', path);
    if (answer.status === 404) return undefined;
    if (!isSuccess(answer)) throw refusalIn(answer);
    return answer.body;
  }

  /** Retries transient failures, and returns any other response, even an error status. */
  async send(method: Method, path: string, body?: Json, sending: Sending = {}): Promise<ApiResponse> {
    const { pausesMs } = sending.retryPolicy ?? this.retryPolicy;
    let mayBeRepeat = false;
    let wasRefreshed = false;
    for (let retries = 0; ; retries++) {
      if (method !== 'GET' && !sending.skipsBeforeWrite) await this.beforeWrite?.();
      const outcome = await this.attempt(method, path, body, sending);
      const isLost = outcome instanceof Error;
      if (!isLost && outcome.status === 401 && !wasRefreshed) {
        // The credential may have run out on the way, and the next try has another.
        wasRefreshed = true;
        continue;
      }
      if (!isLost && !isRetryable(outcome, sending)) return { ...outcome, mayBeRepeat };
      const reason = isLost ? outcome.message : reasonIn(outcome);
      // A 429 gets the full retry policy, even for an impatient request.
      const pauses = !isLost && outcome.status === 429 ? this.retryPolicy.pausesMs : pausesMs;
      const pause = this.hasAnswered || retries < FIRST_CONTACT.retries ? pauses[retries] : undefined;
      if (pause === undefined)
        throw new ApiError(`${reason}, after ${retries + 1} tries`, isLost ? undefined : outcome.status);
      mayBeRepeat ||= isLost || outcome.status >= 500;
      const pauseMs = Math.max(pause, isLost ? 0 : outcome.retryAfterMs);
      this.onRetry(reason, pauseMs);
      await this.pause(pauseMs);
    }
  }

  /** Opens a watch, without retries. */
  async stream(path: string, metadataOnly: boolean, signal: AbortSignal): Promise<IncomingMessage> {
    const { options, refused } = await this.endpoint.access();
    const headers = {
      ...options.headers,
      Accept: metadataOnly ? metadataAs('PartialObjectMetadata') : 'application/json',
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      this.request(path, { ...options, headers, signal }, resolve)
        .on('error', reject)
        .end(),
    );
    if (response.statusCode === 200) return response;
    if (response.statusCode === 401) refused();
    throw refusalIn(replyOf(response, await textOf(response)));
  }

  private request(
    path: string,
    options: RequestOptions,
    onResponse: (response: IncomingMessage) => void,
  ): ClientRequest {
    const { server } = this.endpoint;
    return (server.startsWith('https:') ? tlsRequest : plainRequest)(server + path, options, onResponse);
  }

  pause(milliseconds: number): Promise<void> {
    return sleep(milliseconds);
  }

  /** Returns an Error for a network fault that is worth a retry, and throws for any other. */
  protected async attempt(
    method: Method,
    path: string,
    body: Json | undefined,
    sending: Sending,
  ): Promise<Reply | Error> {
    // A credential plugin can wait for a person, so it has no time limit.
    const { options, refused } = await this.endpoint.access().catch(({ message }: Error) => {
      throw new ApiError(message);
    });
    const payload = body === undefined ? undefined : writeJson(body);
    const headers = {
      ...options.headers,
      Accept: sending.metadataOnly ? metadataAs('PartialObjectMetadataList') : 'application/json',
      // The server names the field manager after this.
      'User-Agent': `moveorder/${version}`,
      ...(payload && {
        'Content-Type': method === 'PATCH' ? 'application/merge-patch+json' : 'application/json',
        // Node states no length for a DELETE, whose preconditions the server would then never read.
        'Content-Length': Buffer.byteLength(payload),
      }),
    };
    const { timeoutMs } = sending.retryPolicy ?? this.retryPolicy;
    let timer: NodeJS.Timeout | undefined;
    const answer = new Promise<Reply | Error>((resolve, reject) => {
      const request = this.request(path, { ...options, method, headers }, (response) =>
        textOf(response)
          .then((text) => replyOf(response, text))
          .then(resolve, reject),
      );
      const giveUp = (): void => {
        // A request that still waits for a proxy does not notice that it is destroyed.
        resolve(new Error(`no answer in time for ${path.split('?')[0]}`));
        request.destroy();
      };
      timer = setTimeout(giveUp, this.hasAnswered ? timeoutMs : Math.min(timeoutMs, FIRST_CONTACT.timeoutMs));
      request.on('error', reject).end(payload);
    });
    try {
      const reply = await answer;
      this.hasAnswered ||= !(reply instanceof Error);
      if (!(reply instanceof Error) && reply.status === 401) refused();
      return reply;
    } catch (error) {
      const { code = '', message } = error as NodeJS.ErrnoException;
      if (RETRYABLE_CODES.test(code)) return new Error(message || code);
      throw new ApiError(message);
    } finally {
      clearTimeout(timer);
    }
  }
}

/** A Conflict without a precondition is a race, as for a quota, so a retry helps. AlreadyExists is final. */
function isRetryable({ status, body }: Reply, { isConditional }: Sending): boolean {
  return (
    RETRYABLE_STATUSES.includes(status) || (status === 409 && !isConditional && textAt(body, 'reason') === 'Conflict')
  );
}

function replyOf({ statusCode: status = 0, headersDistinct: headers }: IncomingMessage, text: string): Reply {
  const body = parseJson(text);
  // A proxy's login page must not pass for a created object.
  if (body === undefined && status < 300)
    throw new Error(`the answer is not JSON, so this may be no API server (HTTP ${status})`);
  return {
    status,
    body: body ?? null,
    warnings: (headers.warning ?? []).map((one) => one.replace(/^\d+ \S+ "(.*)"$/s, '$1').replaceAll('\\"', '"')),
    retryAfterMs: Math.min(Number(headers['retry-after']?.[0]) * 1000 || 0, MAX_RETRY_AFTER_MS),
  };
}
