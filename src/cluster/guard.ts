// Checks both clusters again between a round's reading and its writes, since others may change them meanwhile.

import { MOVE_MARK, moveMarkOn } from '../core/clusterctl/marks';
import { isPaused, pausePatch } from '../core/clusterctl/pausing';
import { CLUSTER, NAMESPACE } from '../core/kube/kinds';
import type { KubeObject, Manifest } from '../core/kube/object';
import { isBeingDeleted, isCluster, versionOf } from '../core/kube/object';
import { annotating, joinPatches, lossesIn, withoutMarks } from '../core/transfer/content';
import type { Side } from '../core/transfer/request';
import type { Round } from '../core/transfer/round';
import { heldIn } from '../core/transfer/round';
import type { Step } from '../core/transfer/steps';
import { cached } from '../core/util/collections';
import { isSuccess, refusalIn } from './client';
import { ConflictError } from './errors';
import type { Listener } from './events';
import type { ClusterReader } from './reader';

export type Readers = Partial<Record<Side, ClusterReader>>;

const SIDES = ['source', 'target'] as const;
const OTHER = { source: 'target', target: 'source' } as const;

/** A wave checks the clusters again after this many steps. */
const MAX_UNWATCHED = 200;

const namespaceOf = (id: string): string => id.split('/')[1] ?? '';

function assertWhole(side: Side, expected: KubeObject, live: Manifest | undefined): void {
  if (live?.uid !== expected.uid || (isBeingDeleted(live.body) && !isBeingDeleted(expected.body)))
    throw new ConflictError(expected, `somebody deletes it in the ${side}`);
}

export class Guard {
  /** The ids of the Clusters that must stay paused. They outlast a round, so that an unpause between rounds is undone. */
  private readonly held: Record<Side, Set<string>> = { source: new Set(), target: new Set() };
  /** The last mark of each Cluster, by uid. Applying a Cluster again removes its mark along with its pause. */
  private readonly marks = new Map<string, string>();
  /** Reads in flight, shared because concurrent steps ask for the same Cluster. */
  private readonly underWay = new Map<string, Promise<KubeObject | undefined>>();

  private unwatched = 0;

  constructor(
    private readonly readers: Readers,
    private readonly listener: Listener,
    /** Throws if another run has taken over. */
    private readonly assertLocked: () => Promise<void>,
  ) {}

  /** Starts to guard a new round's Clusters, and pauses again any that somebody has unpaused. */
  async hold(round: Round): Promise<void> {
    const held = heldIn(round);
    if (round.request.intent === 'rollback') this.held.source.clear();
    for (const side of SIDES) for (const id of held[side]) this.held[side].add(id);
    const { origin, target } = round;
    for (const one of [...origin.ofKind(CLUSTER), ...round.copies]) this.note(one);
    await this.keepPaused({
      source: origin.ofKind(CLUSTER),
      target: target.ofKind(CLUSTER),
    });
  }

  /** Pauses moved Clusters that somebody has recreated in the source. */
  async holdReturned(clusters: readonly KubeObject[]): Promise<void> {
    for (const { id } of clusters) this.held.source.add(id);
    await Promise.all(clusters.map((one) => this.pauseAgain('source', one)));
  }

  /** Remembers a Cluster's mark, to put it back if somebody removes it. */
  note(object: KubeObject): void {
    const mark = object.annotations[MOVE_MARK];
    if (mark && isCluster(object)) this.marks.set(object.uid, mark);
  }

  /** Called just before the move itself removes the mark. */
  forgetMark({ uid }: KubeObject): void {
    this.marks.delete(uid);
  }

  /** A target Cluster is paused again only if it has a mark, or had one and this run holds a Lease, as a move does. */
  private isHeld(side: Side, cluster: KubeObject): boolean {
    const isOurs = moveMarkOn(cluster) || (this.readers.source && this.marks.has(cluster.uid));
    return this.held[side].has(cluster.id) && !isPaused(cluster) && Boolean(side === 'source' || isOurs);
  }

  async beforeBatch(batch: readonly Step[], round: Round): Promise<void> {
    const [{ action, side, object }] = batch as [Step];
    if (action === 'pause' || round.phase === 'pause' || !this.isLookDue(batch, round)) return;
    const list = async (one: Side): Promise<KubeObject[]> =>
      (await this.readers[one]?.scan([...this.held[one]].map(namespaceOf), 'whole', [CLUSTER]))?.objects ?? [];
    const [source, target] = await Promise.all([
      list('source'),
      list('target'),
      action === 'delete' || action === 'remove' ? this.assertNoNewcomers(side, round) : undefined,
      this.assertNamespaces(action === 'remove' ? 'source' : 'target', round),
      action === 'unpause' && side === 'target' && isCluster(object) ? this.assertCopies(round) : undefined,
    ]);
    await this.keepPaused({ source, target });
    // Any new Cluster in the source may need objects that are about to be deleted.
    const stranger = source.find(({ uid }) => !round.origin.withUid(uid));
    if (stranger) throw new ConflictError(stranger, 'somebody makes it in the source');
    if (action !== 'delete') return;
    const live = new Map(target.map((one) => [one.id, one]));
    for (const copy of round.copies.filter(({ id }) => this.held.target.has(id)))
      assertWhole('target', copy, live.get(copy.id));
  }

  /** A wave's batches are small, so a check before each would take up most of its pause. */
  private isLookDue(batch: readonly Step[], { request, batches }: Round): boolean {
    const [{ action }] = batch as [Step];
    const isFirst = batch === batches.find(([step]) => step?.action === action);
    const isDue =
      !request.mark.wave ||
      request.intent === 'rollback' ||
      action === 'unpause' ||
      action === 'remove' ||
      isFirst ||
      this.unwatched >= MAX_UNWATCHED;
    this.unwatched = (isDue ? 0 : this.unwatched) + batch.length;
    return isDue;
  }

  /** Checks, just before a delete, that the object's Cluster is paused and its twin is intact. */
  async beforeDelete({ side, twin, item }: Extract<Step, { twin: unknown }>): Promise<void> {
    const cluster = side === 'source' ? item?.cluster?.source : item?.cluster?.copy;
    const [live, above] = await Promise.all([twin && this.get(OTHER[side], twin), cluster && this.get(side, cluster)]);
    await this.keepPaused({ source: [], target: [], [side]: above ? [above] : [] });
    if (!twin) return;
    assertWhole(OTHER[side], twin, live);
    const isTouched = side === 'source' && live && versionOf(live.body) !== versionOf(twin.body);
    if (isTouched && lossesIn(withoutMarks(twin), live).length > 0)
      throw new ConflictError(twin, 'somebody changes it in the target');
  }

  async keepPaused(clusters: Record<Side, readonly KubeObject[]>): Promise<void> {
    const running = SIDES.flatMap((side) =>
      clusters[side].filter((one) => this.isHeld(side, one)).map((cluster) => ({ side, cluster })),
    );
    await Promise.all(running.map(({ side, cluster }) => this.pauseAgain(side, cluster)));
    const [first] = running;
    if (first) throw new ConflictError(first.cluster, `somebody unpauses it in the ${first.side}`);
  }

  private async pauseAgain(side: Side, seen: KubeObject): Promise<void> {
    const reader = this.readers[side];
    for (
      let live: KubeObject | undefined = seen;
      reader && live && this.isHeld(side, live);
      live = await reader.get(seen)
    ) {
      // Another run may have unpaused it on purpose, so make sure that this run still has the Lease.
      if (!moveMarkOn(live)) await this.assertLocked();
      const mark = live.annotations[MOVE_MARK] ?? this.marks.get(live.uid);
      const version = { metadata: { resourceVersion: versionOf(live.body) } };
      const patch = joinPatches(pausePatch(live, true), version, mark ? annotating({ [MOVE_MARK]: mark }) : {});
      const response = await reader.client.send('PATCH', await reader.pathOf(live), patch, { isConditional: true });
      if (response.status === 409 || response.status === 404) continue;
      if (!isSuccess(response)) throw refusalIn(response);
      const what = mark ? 'Somebody has unpaused it' : 'Somebody has applied it again';
      const message = `${what} in the ${side}, and its controllers may have acted. It is paused now.`;
      return this.listener({ type: 'warning', object: live, message });
    }
  }

  private get(side: Side, object: KubeObject): Promise<KubeObject | undefined> {
    const key = `${side} ${object.id}`;
    return cached(this.underWay, key, async () =>
      this.readers[side]?.get(object).finally(() => this.underWay.delete(key)),
    );
  }

  /** The objects in a deleted namespace look intact for some seconds. */
  private async assertNamespaces(side: Side, { origin, target, items, copies }: Round): Promise<void> {
    const [known, objects] = side === 'source' ? [origin, items.map(({ source }) => source)] : [target, copies];
    for (const name of new Set(objects.map(({ namespace }) => namespace))) {
      const read = known.clusterScopedNamed(NAMESPACE, name);
      if (read?.uid && this.readers[side]) assertWhole(side, read, await this.get(side, read));
    }
  }

  /** Throws if an object to be deleted has a new dependent, or a deleted one has been recreated. */
  private async assertNoNewcomers(side: Side, round: Round): Promise<void> {
    const steps = round.batches.flat().filter((step) => step.side === side);
    const going = steps.filter((step) => 'twin' in step).map(({ object }) => object);
    const known = side === 'source' ? round.origin : round.target;
    const released = new Set(steps.filter(({ action }) => action === 'release').map(({ object }) => object.uid));
    const [uids, ids] = [new Set(going.map(({ uid }) => uid)), new Set(going.map(({ id }) => id))];
    const isOwned = ({ ownerReferences }: Manifest): boolean => ownerReferences.some(({ uid }) => uids.has(uid));
    const { objects = [] } =
      (await this.readers[side]?.scan(
        going.map(({ namespace }) => namespace),
        'metadata',
      )) ?? {};
    for (const one of objects.filter(({ uid }) => !uids.has(uid))) {
      const earlier = known.withUid(one.uid);
      if (isOwned(one) && (!earlier || !isOwned(earlier) || released.has(one.uid)))
        throw new ConflictError(one, `somebody makes it depend on an object that goes from the ${side}`);
      if (!earlier && ids.has(one.id)) throw new ConflictError(one, `somebody makes it again in the ${side}`);
    }
  }

  /** Throws if a copy is gone, so that no Cluster is unpaused with a part missing. */
  private async assertCopies({ copies, items, interruption }: Round): Promise<void> {
    const expected = [...copies, ...items.flatMap(({ copy }) => copy ?? [])];
    if (interruption?.stage === 'handed-over') return;
    const kinds = [...new Set(expected.map(({ groupKind }) => groupKind))];
    const found = await this.readers.target?.scan(
      expected.map(({ namespace }) => namespace),
      'metadata',
      kinds,
    );
    const live = new Map(found?.objects.map((one) => [one.id, one]));
    for (const copy of expected.filter(({ groupKind }) => !found?.unlisted.has(groupKind)))
      assertWhole('target', copy, live.get(copy.id));
  }
}
