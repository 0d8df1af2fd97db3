import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Endpoint } from '../cluster';
import type { References } from '../core';
import { causeOf } from '../core/util/errors';
import { dumpOf } from './dump';

export interface Bridged {
  /** Empty for all. */
  namespace: string;
  source: Endpoint;
  target: Endpoint | undefined;
  references: readonly References[];
  /** The flags of `moveorder move` that name these two clusters, and those that name these references. */
  flags: { clusters: string | undefined; references: string };
}

const ROUTE = /^\/clusters(?:\/(source|target))?$/;
const HEADERS = {
  'Content-Type': 'application/json',
  'Cache-Control': 'no-store',
  'X-Content-Type-Options': 'nosniff',
};

/** Gives dumps of the clusters to the one page that has the token. A request chooses nothing but which of the two. */
export class ClusterBridge {
  readonly token = randomBytes(32).toString('base64url');

  constructor(private readonly clusters: Bridged) {}

  /** Says whether it has taken the request. The site answers the others. */
  handle(request: IncomingMessage, response: ServerResponse): boolean {
    const { host, origin = `http://${host}`, authorization = '' } = request.headers;
    const answer = (status: number, body: string): void => void response.writeHead(status, HEADERS).end(body);
    const refuse = (status: number, message: string): true => {
      answer(status, JSON.stringify({ message }));
      return true;
    };
    // A page of another site can make its own name point here.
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
    this.bodyFor(side).then(
      (body) => answer(200, body),
      (error: unknown) => refuse(502, causeOf(error)),
    );
    return true;
  }

  private async bodyFor(side: string | undefined): Promise<string> {
    const { namespace, source, target, references, flags } = this.clusters;
    if (!side) return JSON.stringify({ source: source.context, target: target?.context, namespace, references, flags });
    const endpoint = side === 'source' ? source : target;
    if (!endpoint) throw new Error('No target was given');
    // The page may rename the namespace, and what stays behind may be held anywhere, so all of the target is read.
    return dumpOf(endpoint, side === 'source' ? namespace : '', references).catch((cause: unknown) => {
      throw new Error(`The ${side}, ${endpoint.context} at ${endpoint.server}, could not be read: ${causeOf(cause)}`);
    });
  }
}
