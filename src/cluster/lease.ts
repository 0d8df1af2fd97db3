import { hostname } from 'node:os';
import { versionOf } from '../core/kube/object';
import type { Json } from '../core/util/json';
import { listAt, textAt, valueAt } from '../core/util/json';
import { type ApiClient, type ApiResponse, IMPATIENT, isSuccess, refusalIn } from './client';
import { tryToRead } from './discovery';
import { LockError } from './errors';
import type { Listener } from './events';

const NAME = 'moveorder';
const DURATION_SECONDS = 8;
const RENEWALS = 4;
const OWN_WRITE = { isConditional: true, skipsBeforeWrite: true };

const microTime = (): string => new Date().toISOString().replace('Z', '000Z');

const hasNoNamespace = ({ status, body }: ApiResponse): boolean =>
  status === 404 ||
  listAt(body, 'details', 'causes').some((cause) => textAt(cause, 'reason') === 'NamespaceTerminating');

/**
 * A Lease in the source's namespace keeps two runs apart. No clocks are compared: a Lease is stale once it has been
 * watched for its whole duration without a change, and its holder stops writing before that. The run ids in the marks
 * stop any write that is still in flight.
 */
export class Lease {
  private readonly collection: string;
  private readonly holder: string;
  private latest: Json | undefined;
  /** `needless`: the namespace is terminating or gone, so no Lease can be created, and no rollback is possible. */
  private state: 'free' | 'held' | 'needless' | LockError = 'free';
  private renewedAt = { monotonic: 0, wall: 0 };
  private renewal: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly client: ApiClient,
    namespace: string,
    run: string,
    private readonly listener: Listener,
  ) {
    this.collection = `/apis/coordination.k8s.io/v1/namespaces/${encodeURIComponent(namespace)}/leases`;
    this.holder = `${hostname()} (process ${process.pid}, run ${run})`;
  }

  private get path(): string {
    return `${this.collection}/${NAME}`;
  }

  /** Watches an existing Lease until it is stale. Throws if its holder renews it. */
  async waitUntilFree(): Promise<void> {
    const { body: first } = await tryToRead(this.path, this.client);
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

  /** Renews the Lease if it is about to expire. The wall clock counts too, since a laptop may have slept. */
  readonly assertHeld = async (): Promise<void> => {
    const ageMs = (): number =>
      Math.max(performance.now() - this.renewedAt.monotonic, Date.now() - this.renewedAt.wall);
    const isStale = (): boolean => ageMs() >= DURATION_SECONDS * 1000 * (1 - 1 / RENEWALS);
    while (this.state instanceof LockError || (this.state === 'held' && isStale())) await this.renew();
  };

  renew(): Promise<void> {
    this.renewal ??= this.write().finally(() => {
      this.renewal = undefined;
    });
    return this.renewal;
  }

  async release(): Promise<void> {
    clearInterval(this.timer);
    await this.renewal?.catch(() => {});
    if (this.state !== 'held') return;
    const preconditions = { resourceVersion: versionOf(this.latest) };
    // A Lease that is left behind only delays the next run by a few seconds.
    await this.client
      .send('DELETE', this.path, { preconditions }, { ...OWN_WRITE, retryPolicy: IMPATIENT })
      .catch(() => {});
  }

  private async write(): Promise<void> {
    if (this.state instanceof LockError) throw this.state;
    if (this.state === 'needless') return;
    const began = { monotonic: performance.now(), wall: Date.now() };
    const spec = { holderIdentity: this.holder, leaseDurationSeconds: DURATION_SECONDS, renewTime: microTime() };
    // Without the uid, a PUT would recreate a deleted Lease.
    const known = this.latest && {
      uid: textAt(this.latest, 'metadata', 'uid'),
      resourceVersion: versionOf(this.latest),
    };
    const body = { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', metadata: { name: NAME, ...known }, spec };
    const response = await this.client.send(
      known ? 'PUT' : 'POST',
      known ? this.path : this.collection,
      body,
      OWN_WRITE,
    );
    if (isSuccess(response)) {
      [this.state, this.latest, this.renewedAt] = ['held', response.body, began];
      return;
    }
    if (response.status !== 409 && !hasNoNamespace(response)) throw refusalIn(response);
    // A write of our own may have arrived without its answer.
    this.latest = await this.client.get(this.path);
    const holder = textAt(this.latest, 'spec', 'holderIdentity');
    if (this.latest && holder !== this.holder)
      this.state = new LockError(`another run has taken over this namespace: ${holder}`);
    else if (!this.latest && this.state === 'held')
      this.state = new LockError('the Lease is gone, so another run may have taken over this namespace');
    else if (!known && hasNoNamespace(response)) this.state = 'needless';
    return this.write();
  }
}
