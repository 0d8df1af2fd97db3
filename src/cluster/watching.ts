// Watches which objects a cluster has. It reads only metadata, except of Clusters, and passes on no content.

import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { moveMarkOn } from '../core/clusterctl/marks';
import { isPaused } from '../core/clusterctl/pausing';
import { CLUSTER, CONFIG_MAP } from '../core/kube/kinds';
import { isClusterApiGroup } from '../core/kube/knownKinds';
import { type Manifest, splitGroupKind, versionOf } from '../core/kube/object';
import type { Sighting } from '../core/target/sighting';
import { listAt, textAt, valueAt } from '../core/util/json';
import { parseJson, writeJson } from '../core/util/jsonText';
import { ApiError, IMPATIENT, refusalIn } from './client';
import { GONE, Listing, type ListRequest } from './listing';
import type { ClusterReader } from './reader';

/** A watch does not notice a dead connection, so the server is pinged. */
const PING_MS = 5000;
/** A watch that ends sooner than this counts as failed. */
const SHORTEST_WATCH_MS = 2000;

function sightingOf(object: Manifest): Sighting {
  if (object.groupKind !== CLUSTER) return { id: object.id };
  const { kind, namespace = '', clusters, toNamespace, wave } = moveMarkOn(object) ?? {};
  const since = listAt(object.body, 'status', 'conditions').find(
    (one) => textAt(one, 'type') === 'Paused' && textAt(one, 'status') === 'True',
  );
  const pausedAt = Date.parse(textAt(since, 'lastTransitionTime')) || undefined;
  const mark = moveMarkOn(object) && { kind, namespace, clusters, toNamespace, wave };
  return { id: object.id, cluster: { isPaused: isPaused(object), pausedAt, mark } };
}

/** Changes when the plan might. Leaves out leader elections, and status outside Cluster API, which change constantly. */
function signatureOf({ uid, group, groupKind, body }: Manifest): string {
  if (isClusterApiGroup(group)) return versionOf(body);
  const keys = [
    'generation',
    'labels',
    'ownerReferences',
    'deletionTimestamp',
    groupKind === CONFIG_MAP ? '' : 'annotations',
  ];
  return uid + writeJson(keys.map((key) => valueAt(body, 'metadata', key) ?? null));
}

export class Watch {
  private readonly signatures = new Map<string, string>();
  private readonly followers: (() => Promise<void>)[] = [];

  constructor(
    private readonly reader: ClusterReader,
    private readonly signal: AbortSignal,
  ) {}

  /** Lists the objects that exist now. */
  async begin(requests: readonly ListRequest[]): Promise<Sighting[]> {
    const { served } = await this.reader.facts();
    const listing = new Listing(this.reader.client, served, () => {});
    const lists = await Promise.all(
      requests.map(async (request) => {
        const isBare = request.groupKind !== CLUSTER;
        const { manifests, version, path } = await listing.snapshot(request, isBare);
        if (listing.unlisted.has(request.groupKind) && !served.silent.has(request.groupKind)) {
          const reason = listing.unlisted.get(request.groupKind);
          throw new ApiError(
            `${splitGroupKind(request.groupKind).kind} objects could not be listed (${reason})`,
            reason === 'forbidden' ? 403 : undefined,
          );
        }
        if (path) this.followers.push(() => this.follow(listing, request, path, version, isBare));
        return manifests;
      }),
    );
    for (const one of lists.flat()) this.signatures.set(one.id, signatureOf(one));
    return lists.flat().map(sightingOf);
  }

  /** Reports each change since `begin`. Resolves when the server ends a watch, which is routine. */
  run(onChange: (sighting: Sighting) => void): Promise<void> {
    this.onChange = onChange;
    return Promise.race([this.ping(), ...this.followers.map((follow) => follow())]);
  }

  private onChange: (sighting: Sighting) => void = () => {};

  private async ping(): Promise<void> {
    for (;;) {
      await sleep(PING_MS, undefined, { signal: this.signal });
      await this.reader.client.send('GET', '/version', undefined, {
        retryPolicy: { ...IMPATIENT, timeoutMs: PING_MS },
      });
    }
  }

  private async follow(
    listing: Listing,
    request: ListRequest,
    path: string,
    version: string,
    isBare: boolean,
  ): Promise<void> {
    const begun = performance.now();
    const query = new URLSearchParams({ watch: 'true', resourceVersion: version });
    const input = await this.reader.client.stream(`${path}?${query}`, isBare, this.signal);
    for await (const line of createInterface({ input })) {
      const event = parseJson(line);
      const [type, body = null] = [textAt(event, 'type'), valueAt(event, 'object')];
      const status = Number(valueAt(body, 'code'));
      if (type === 'ERROR' && status === GONE) return;
      if (type === 'ERROR') throw refusalIn({ status, body });
      for (const object of type ? listing.identified([body], request) : []) {
        const signature = type === 'DELETED' ? undefined : signatureOf(object);
        if (signature === this.signatures.get(object.id)) continue;
        if (signature === undefined) this.signatures.delete(object.id);
        else this.signatures.set(object.id, signature);
        this.onChange(signature === undefined ? { id: object.id, isGone: true } : sightingOf(object));
      }
    }
    if (!input.complete || performance.now() - begun < SHORTEST_WATCH_MS)
      throw new ApiError('the connection was closed');
  }
}
