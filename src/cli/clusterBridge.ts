import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { dumpCluster, type Endpoint, Followed } from '../cluster';
import type { References } from '../core';
import { causeOf } from '../core/util/errors';
import { keyForDumping } from './dumpKey';
import { streamNews } from './newsStream';

export interface BridgedClusters {
  /** Empty means all namespaces. */
  namespace: string;
  source: Endpoint;
  target: Endpoint | undefined;
  references: readonly References[];
  /** Flags for the `moveorder move` command that the page shows. */
  flags: { clusters: string | undefined; references: string };
}

const ROUTE = /^\/clusters(?:\/(source|target|news))?$/;
const HEADERS = {
  'Content-Type': 'application/json',
  'Cache-Control': 'no-store',
  'X-Content-Type-Options': 'nosniff',
};

/** Serves cluster dumps and change events to the page that has the token. A request cannot choose what is read. */
export class ClusterBridge {
  readonly token = randomBytes(32).toString('base64url');
  private readonly followed = new Followed();
  private readonly streams = new Set<AbortController>();

  constructor(private readonly clusters: BridgedClusters) {}

  /** Returns false for a request that the static site should answer. */
  handle(request: IncomingMessage, response: ServerResponse): boolean {
    const { host, origin = `http://${host}`, authorization = '' } = request.headers;
    const answer = (status: number, body: string): void => void response.writeHead(status, HEADERS).end(body);
    const refuse = (status: number, message: string): true => {
      answer(status, JSON.stringify({ message }));
      return true;
    };
    // Guards against DNS rebinding, by which another site points its own name at this port.
    if (host !== `127.0.0.1:${request.socket.localPort}` || origin !== `http://${host}`)
      return refuse(403, 'Open the address that the command printed');
    const [route, side] = ROUTE.exec(request.url ?? '') ?? [];
    if (!route) return false;
    if (request.method !== 'GET') return refuse(405, 'It only reads');
    const [given, wanted] = [authorization, `Bearer ${this.token}`].map((text) => Buffer.from(text)) as [
      Buffer,
      Buffer,
    ];
    if (given.length !== wanted.length || !timingSafeEqual(given, wanted))
      return refuse(403, 'This page belongs to an earlier run. Open the address that the command printed');
    if (side === 'news') {
      this.streamTo(response.writeHead(200, HEADERS));
      return true;
    }
    this.bodyFor(side).then(
      (body) => answer(200, body),
      (error: unknown) => refuse(502, causeOf(error)),
    );
    return true;
  }

  private async streamTo(response: ServerResponse): Promise<void> {
    const { namespace: home, source, target } = this.clusters;
    const ending = new AbortController();
    this.streams.add(ending);
    await streamNews(
      [
        { side: 'source', endpoint: source, requests: this.followed.inSource(home) },
        ...(target ? [{ side: 'target', endpoint: target, requests: this.followed.inTarget() } as const] : []),
      ],
      response,
      ending,
    );
    this.streams.delete(ending);
  }

  private async bodyFor(side: string | undefined): Promise<string> {
    const { namespace, source, target, references, flags } = this.clusters;
    if (!side) return JSON.stringify({ source: source.context, target: target?.context, namespace, references, flags });
    const endpoint = side === 'source' ? source : target;
    if (!endpoint) throw new Error('No target was given');
    // The target is read in all namespaces: the page may rename the namespace, and a needed object can be in any.
    const scope = side === 'source' ? namespace : '';
    try {
      const { manifests, text } = await dumpCluster(endpoint, { namespace: scope, references, key: keyForDumping() });
      // When a stream ends, its page opens a new one, which watches what was added too.
      if (side === 'source' && this.followed.add(manifests)) for (const stream of this.streams) stream.abort();
      return text;
    } catch (cause) {
      throw new Error(`The ${side}, ${endpoint.context} at ${endpoint.server}, could not be read: ${causeOf(cause)}`);
    }
  }
}
