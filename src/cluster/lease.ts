import { hostname } from 'node:os';
import type { Json } from '../core/util/json';
import { textAt, valueAt } from '../core/util/json';
import { type ApiClient, IMPATIENT, isSuccess, refusalIn } from './client';
import { answerTo } from './discovery';
import type { Listener } from './events';

const NAME = 'moveorder';
const DURATION_SECONDS = 8;
const RENEWALS = 4;

/** Another run is at work, or has taken over. */
export class LockError extends Error {}

const microTime = (): string => new Date().toISOString().replace('Z', '000Z');

/**
 * A Lease in the source's namespace keeps two runs apart. Nobody compares clocks: a lease is stale once it has been watched
 * for its whole duration without a change, and its holder stops writing before that.
 */
export class Lease {
  private readonly collection: string;
  private readonly holder = `${hostname()} (process ${process.pid}, run ${crypto.randomUUID().slice(0, 8)})`;
  /** As it was last seen or written. */
  private latest: Json | undefined;
  private renewedAt = 0;
  private renewal: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;

  /** The client is the lease's own, since the others wait for it. */
  constructor(
    private readonly client: ApiClient,
    namespace: string,
    private readonly listener: Listener,
  ) {
    this.collection = `/apis/coordination.k8s.io/v1/namespaces/${encodeURIComponent(namespace)}/leases`;
  }

  private get path(): string {
    return `${this.collection}/${NAME}`;
  }

  /** Only reads. */
  async waitUntilFree(): Promise<void> {
    const versionOf = (lease: Json | undefined): string => textAt(lease, 'metadata', 'resourceVersion');
    const { body: first } = await answerTo(this.path, this.client);
    const seconds = Number(valueAt(first, 'spec', 'leaseDurationSeconds') ?? DURATION_SECONDS);
    const holder = textAt(first, 'spec', 'holderIdentity');
    this.latest = first;
    if (first) this.listener({ type: 'waiting', holder, seconds });
    for (let watched = 0; this.latest && watched < seconds; watched++) {
      await this.client.pause(1000);
      this.latest = await this.client.get(this.path);
      if (this.latest && versionOf(this.latest) !== versionOf(first))
        throw new LockError(`another run is moving this namespace: ${holder}`);
    }
  }

  async acquire(): Promise<void> {
    await this.renew();
    this.timer = setInterval(() => this.renew().catch(() => {}), (DURATION_SECONDS * 1000) / RENEWALS).unref();
  }

  /** Resolves once it is certain that no other run can have begun. */
  readonly assertHeld = async (): Promise<void> => {
    const isFresh = (): boolean => performance.now() - this.renewedAt < DURATION_SECONDS * 1000 * (1 - 1 / RENEWALS);
    while (!isFresh()) await this.renew();
  };

  async release(): Promise<void> {
    clearInterval(this.timer);
    await this.renewal?.catch(() => {});
    if (textAt(this.latest, 'spec', 'holderIdentity') !== this.holder) return;
    const preconditions = { resourceVersion: textAt(this.latest, 'metadata', 'resourceVersion') };
    // One that stays only costs the next run a few seconds.
    await this.client
      .send('DELETE', this.path, { preconditions }, { isConditional: true, retryPolicy: IMPATIENT })
      .catch(() => {});
  }

  private renew(): Promise<void> {
    this.renewal ??= this.write().finally(() => {
      this.renewal = undefined;
    });
    return this.renewal;
  }

  private async write(): Promise<void> {
    const began = performance.now();
    const spec = { holderIdentity: this.holder, leaseDurationSeconds: DURATION_SECONDS, renewTime: microTime() };
    const metadata = {
      name: NAME,
      ...(this.latest && { resourceVersion: textAt(this.latest, 'metadata', 'resourceVersion') }),
    };
    const body = { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', metadata, spec };
    const response = await this.client.send(
      this.latest ? 'PUT' : 'POST',
      this.latest ? this.path : this.collection,
      body,
      { isConditional: true },
    );
    if (response.status === 409) {
      // A write of our own may have arrived without its answer.
      const current = await this.client.get(this.path);
      const holder = textAt(current, 'spec', 'holderIdentity');
      if (current && holder !== this.holder)
        throw new LockError(`another run has taken over this namespace: ${holder}`);
      this.latest = current;
      return this.write();
    }
    // Without the namespace, the source has nothing left to guard.
    if (!isSuccess(response) && response.status !== 404) throw refusalIn(response);
    this.latest = isSuccess(response) ? response.body : undefined;
    this.renewedAt = began;
  }
}
