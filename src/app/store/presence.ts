// Which objects two clusters have, and what that says of a move between them.
import type { News, Sighting } from '../../core/target/sighting';
import { counted, formatNumber } from '../../core/util/prose';
import type { Frame, Place, Places, Roster } from '../../view/types';

type Side = 'source' | 'target';
type Mark = NonNullable<NonNullable<Sighting['cluster']>['mark']>;

const partsOf = (id: string): string[] => id.split('/');

export interface Progress extends Frame {
  /** The progress within the current phase. */
  done: number;
  total: number;
  /** The overall progress: copies made plus originals deleted. */
  advance: { done: number; total: number };
  /** The latest change undid some progress, as a rollback does. */
  isGoingBack: boolean;
  /** Set once the Clusters run on one side again. */
  outcome?: 'moved' | 'back';
  wave: Mark['wave'];
}

export class Presence {
  private readonly ids = { source: new Set<string>(), target: new Set<string>() };
  private readonly clusters = {
    source: new Map<string, NonNullable<Sighting['cluster']>>(),
    target: new Map<string, NonNullable<Sighting['cluster']>>(),
  };
  /** Each source namespace's name in the target. It is kept, since the marks that say it go before the move ends. */
  readonly landings = new Map<string, string>();
  /** When each of the source's Clusters was first seen paused. */
  private readonly pauses = new Map<string, number>();
  mark: Mark | undefined;
  /** The Clusters of the waves so far. */
  readonly inWaves = new Set<string>();

  /** Applies changes, or with `isWhole` replaces the whole state. Returns whether a move made the changes. */
  take(news: News, now: number, isWhole = false): boolean {
    let isMoving = false;
    for (const side of ['source', 'target'] as const) {
      if (isWhole) for (const known of [this.ids[side], this.clusters[side]]) known.clear();
      for (const sighting of news[side] ?? []) {
        isMoving ||= !isWhole && this.isWorkOfMove(side, sighting);
        this.note(side, sighting, now);
      }
    }
    return isMoving;
  }

  /** The Clusters that are unpaused on both sides. Only the dumps can tell a copy from a namesake. */
  get runningTwice(): string[] {
    return [...this.clusters.source]
      .filter(([id, { isPaused }]) => !isPaused && this.copyOf(id)?.isPaused === false)
      .map(([id]) => partsOf(id).slice(1).join('/'));
  }

  /** When the first Cluster of the roster was paused. */
  pausedAt(roster: Roster): number | undefined {
    const times = roster.flatMap(({ id }) => this.pauses.get(id) ?? []);
    return times.length > 0 ? times.reduce((a, b) => Math.min(a, b)) : undefined;
  }

  /** Forgets the move that has ended. */
  settle(): void {
    this.pauses.clear();
    this.mark = undefined;
  }

  progressOf(roster: Roster, earlier: Progress | undefined): Progress {
    const places = new Map<string, Places>();
    const counts = { arrived: 0, crossed: 0, deleted: 0, going: 0 };
    for (const { id, cardId, isKept } of roster) {
      const [isHere, isThere] = [this.ids.source.has(id), this.ids.target.has(this.landingOf(id))];
      const place: Place = isThere ? (isHere ? 'both' : 'target') : isHere ? 'source' : 'missing';
      if (cardId) places.set(cardId, { ...places.get(cardId), [place]: (places.get(cardId)?.[place] ?? 0) + 1 });
      counts.arrived += Number(isThere);
      counts.going += Number(!isKept);
      counts.crossed += Number(isThere && !isKept);
      counts.deleted += Number(!isHere && !isKept);
    }
    const own = roster.map(({ id }) => id).filter((id) => this.clusters.source.has(id) || this.copyOf(id));
    const running = own.filter((id) => this.copyOf(id)?.isPaused === false && !this.ids.source.has(id)).length;
    const paused = own.filter((id) => this.clusters.source.get(id)?.isPaused).length;
    const step = (phase: Frame['phase'], done: number, total: number, what: string, where: string) => ({
      phase,
      done,
      total,
      caption: `${formatNumber(done)} of ${counted(total, what)} ${where}`,
    });
    // An object that a controller has replaced is missing too, so that alone does not show that deleting has begun.
    const isDeleting =
      counts.deleted > 0 && own.every((id) => this.copyOf(id)) && [...places.values()].some((one) => one.target);
    const now =
      counts.deleted === counts.going
        ? step('unpause', running, own.length, 'Cluster', 'running in the target')
        : isDeleting
          ? step('delete', counts.deleted, counts.going, 'object', 'deleted from the source')
          : counts.crossed > 0
            ? step('create', counts.arrived, roster.length, 'object', 'in the target')
            : step('pause', paused, own.length, 'Cluster', 'paused in the source');
    const isBack = paused === 0 && own.every((id) => this.ids.source.has(id) && !this.copyOf(id));
    const isChanged = (cardId: string): boolean =>
      JSON.stringify(places.get(cardId)) !== JSON.stringify(earlier?.places?.get(cardId) ?? places.get(cardId));
    const advance = { done: counts.arrived + counts.deleted, total: roster.length + counts.going };
    const gain = earlier?.advance.total === advance.total ? advance.done - earlier.advance.done : 0;
    return {
      ...now,
      advance,
      isGoingBack: gain === 0 ? earlier?.isGoingBack === true : gain < 0 && running === 0,
      isMove: true,
      wave: this.mark?.wave,
      step: 0,
      places,
      cardIds: [...places.keys()].filter(isChanged),
      outcome: own.length > 0 && running === own.length ? 'moved' : isBack ? 'back' : undefined,
    };
  }

  private landingOf(id: string): string {
    if (this.landings.size === 0) return id;
    const [kind, namespace = '', name] = partsOf(id);
    return [kind, this.landings.get(namespace) ?? namespace, name].join('/');
  }

  private copyOf(id: string): Sighting['cluster'] {
    return this.clusters.target.get(this.landingOf(id));
  }

  private isWorkOfMove(side: Side, { id, isGone, cluster }: Sighting): boolean {
    if (cluster?.mark) return !cluster.mark.kind;
    const before = this.clusters[side].get(id);
    if (side === 'source' && cluster?.isPaused && before?.isPaused === false) return true;
    if (side === 'target' && before?.isPaused && !cluster?.isPaused) return true;
    if (!isGone && this.ids[side].has(id)) return false;
    const [, namespace] = partsOf(id);
    const isHeld = (one: Side, where: string | undefined): boolean =>
      [...this.clusters[one]].some(([key, { isPaused }]) => isPaused && partsOf(key)[1] === where);
    return side === 'source'
      ? isGone === true && this.ids.target.has(this.landingOf(id)) && isHeld('target', partsOf(this.landingOf(id))[1])
      : isHeld('target', namespace) || (this.ids.source.has(id) && isHeld('source', namespace));
  }

  private note(side: Side, { id, isGone, cluster }: Sighting, now: number): void {
    if (isGone) for (const known of [this.ids[side], this.clusters[side]]) known.delete(id);
    else this.ids[side].add(id);
    if (!cluster) return;
    // A new move has its own target namespace.
    if (side === 'source' && cluster.isPaused && this.pauses.size === 0) this.landings.clear();
    this.clusters[side].set(id, cluster);
    if (side === 'source' && !cluster.isPaused) this.pauses.delete(id);
    else if (side === 'source' && !this.pauses.has(id)) this.pauses.set(id, Math.min(now, cluster.pausedAt ?? now));
    const { mark } = cluster;
    if (!mark || mark.kind) return;
    if (side === 'source') this.mark = mark;
    if ((mark.wave?.number ?? 1) === 1) this.inWaves.clear();
    for (const name of (mark.wave && mark.clusters) ?? []) this.inWaves.add(name);
    const landing = side === 'target' ? partsOf(id)[1] : mark.toNamespace;
    if (landing && landing !== mark.namespace) this.landings.set(mark.namespace, landing);
  }
}
