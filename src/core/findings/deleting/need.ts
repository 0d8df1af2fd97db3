// The one rule behind most hazards of deleting: what an object needs must not be deleted before that object is gone.

import { isCluster, type KubeObject } from '../../kube/object';
import { lazy, sortedBy } from '../../util/collections';
import { listed, type Prose, say } from '../../util/prose';
import type { Finding, Severity } from '../finding';
import { type DeletionHazard, type DeletionRisk, deletionFinding } from './hazard';
import { hookThatDeletes } from './hooks';
import { keeping, removerOf } from './removers';
import type { Teardown } from './teardown';
import type { Timeline } from './timeline';

export const HANGS = 'stay Terminating';

/** How many objects the advice names: enough for a workload, its account, RBAC and Namespace. */
const NAMED = 6;

export interface NeedTerms {
  cause: string;
  title: Prose;
  /** How bad the wrong order is. A race is at most a warning. */
  severity: Severity;
  /** What happens to the object in need, worded to follow "will" or "may". */
  outcome: string;
  /** A sentence on why `needed` is needed. */
  why(needed: KubeObject): Prose;
  /**
   * How long the need lasts: until the object is `gone`, or until its deletion is `asked` for. A `guarded` object has a
   * finalizer that keeps it long enough, so it does harm only if the tool waits for it to go first.
   */
  until: 'gone' | 'asked' | 'guarded';
  /** What happens to an object in need that the tool keeps, if anything. */
  ifKept?: Pick<NeedTerms, 'severity' | 'outcome'>;
  /** What the finding is about, whichever needed object is deleted first. */
  subject?: KubeObject;
}

/** Many objects can share one need, so that a plan is searched only once for the first of its `takers`. */
export interface CleanUpNeed extends NeedTerms {
  takers: readonly KubeObject[];
  /** Maps each taker to the needed object that is deleted with it. */
  lostWith: ReadonlyMap<KubeObject, KubeObject>;
  appliers: ReadonlySet<KubeObject | undefined>;
}

export function needOf(needed: readonly KubeObject[], terms: NeedTerms, teardown: Teardown): CleanUpNeed {
  const lostWith = new Map<KubeObject, KubeObject>();
  for (const one of needed)
    for (const taker of teardown.takersOf(one)) if (taker === one || !lostWith.has(taker)) lostWith.set(taker, one);
  const takers = sortedBy(lostWith.keys(), ({ id }) => id);
  return { ...terms, lostWith, takers, appliers: new Set(takers.map((one) => teardown.applierOf(one))) };
}

type State = 'kept' | 'wrong' | 'together' | 'race' | 'avoided';

/** Whether the user's rules put `handle` ahead of something that the tool's own order deletes first. */
function isFixedByRules(handle: KubeObject, needs: readonly CleanUpNeed[], timeline: Timeline): boolean {
  const stock = timeline.stock();
  return needs.some(({ takers, until }) => {
    const [theirs, ours] = [stock.firstOf(takers), timeline.firstOf(takers)];
    return until !== 'guarded' && theirs && ours && stock.precedes(theirs, handle) && timeline.precedes(handle, ours);
  });
}

/** What keeps a hazard from coming true, although the tool does not promise it. */
interface WayOut {
  /** Worded to follow "unless". */
  condition: string;
  reason: Prose;
  advice?: Prose;
}

const BY_RULES: WayOut = {
  condition: 'the tool waits',
  reason: say`This order avoids that, but only under a tool that waits in between, as kapp and cli-utils do with their exports.`,
};

class Outliving implements DeletionRisk {
  /** Cached, since most edits of the rules do not change this hazard. */
  private latest: (DeletionHazard & { state: State }) | undefined;

  constructor(
    private readonly user: KubeObject,
    private readonly starters: readonly KubeObject[],
    private readonly need: CleanUpNeed,
    /** All needs of `user`, including `need`. */
    private readonly needs: readonly CleanUpNeed[],
    private readonly teardown: Teardown,
  ) {}

  hazardIn(timeline: Timeline): DeletionHazard | undefined {
    const { user, starters, need, latest } = this;
    const from = timeline.firstUnheld(need.takers, starters);
    const state = from && this.stateOf(from, timeline);
    if (!from || !state) return undefined;
    const [handle] = starters;
    const to = handle && isCluster(handle) ? handle : user;
    const isCurable = to === handle && timeline.areSorted(from, to) && timeline.precedes(from, to);
    if (latest?.from === from && latest.state === state && latest.isCurable === isCurable) return latest;
    const way = this.wayOut(to) ?? (state === 'avoided' ? BY_RULES : undefined);
    const findings = lazy(() => this.findings(state, from, way));
    this.latest = { from, to, state, isCurable, isAvoided: way !== undefined, findings };
    return this.latest;
  }

  private wayOut(handle: KubeObject): WayOut | undefined {
    const { user, need, teardown } = this;
    const hook = hookThatDeletes(handle, teardown) ?? hookThatDeletes(user, teardown);
    if (hook)
      return {
        condition: 'a hook deletes them first',
        reason: say`${hook} seems to delete it before anything else goes, which avoids that.`,
        advice: say`See that ${hook} waits until ${handle} is gone.`,
      };
    const applier = teardown.applierOf(handle);
    if (!applier || need.appliers.has(applier)) return undefined;
    return {
      condition: 'their Kustomization goes first',
      reason: say`${applier} applies it apart from what it needs, so that depends on which is deleted first.`,
      advice: say`Delete ${applier} first, with ${{ code: 'deletionPolicy: WaitForTermination' }}, and the rest once it is gone.`,
    };
  }

  private findings(state: State, from: KubeObject, way: WayOut | undefined): Finding[] {
    const { user, need, teardown } = this;
    const cluster = teardown.clusterAbove(user);
    const needed = need.lostWith.get(from) ?? from;
    const { severity, outcome } = (state === 'kept' && need.ifKept) || need;
    const isSure = severity === 'error' && state !== 'race' && !way;
    return (cluster ? [cluster, user] : [user]).map((object) =>
      deletionFinding(object, {
        severity: way || severity === 'note' ? 'note' : state === 'race' ? 'warning' : severity,
        cause: way ? `${need.cause}, unless ${way.condition}` : need.cause,
        related: need.subject && need.subject !== needed ? [need.subject, needed] : [needed],
        title: way ? say`${need.title}, unless ${way.condition}` : need.title,
        message: say`${object} ${isSure ? 'will' : 'may'} ${outcome}. ${need.why(needed)} ${way?.reason ?? this.timing(state, from, needed)}`,
        hazard: way ? 'avoided' : 'early',
        advice: way?.advice ?? this.advice(state, cluster ?? user, from),
      }),
    );
  }

  private stateOf(from: KubeObject, timeline: Timeline): State | undefined {
    const { starters, need, needs } = this;
    const [handle] = starters;
    if (!handle) return 'kept';
    if (need.until === 'guarded') return starters.every((one) => timeline.awaits(one, from)) ? 'wrong' : undefined;
    if (starters.some((one) => timeline.precedes(one, from))) {
      if (need.until === 'asked') return undefined;
      return timeline.precedes(handle, from) && isFixedByRules(handle, needs, timeline) ? 'avoided' : 'race';
    }
    if (!starters.every((one) => one === from || timeline.precedes(from, one))) return 'race';
    return starters.includes(from) ? 'together' : 'wrong';
  }

  private timing(state: State, from: KubeObject, needed: KubeObject): Prose {
    const { user, need, teardown } = this;
    const lost = from === needed ? say`${needed} is deleted` : say`${needed} is deleted with ${from}`;
    if (state === 'kept') return say`${lost}, while ${user} is kept.`;
    if (state === 'together') return say`Deleting ${from} takes both at once.`;
    if (state === 'race')
      return say`${lost} before ${user} is sure to be gone, since ${removerOf(teardown.context.assignment.tool).race}.`;
    return need.until === 'guarded'
      ? say`${lost} first, and waits for it, while the tool waits for ${from}.`
      : say`${lost} first.`;
  }

  private advice(state: State, first: KubeObject, from: KubeObject): Prose {
    const remover = removerOf(this.teardown.context.assignment.tool);
    if (state === 'kept') return keeping(remover, say`Keep ${from} too`);
    const alone = !isCluster(first)
      ? []
      : say`A Cluster deletes its own parts in good order, so it has to go alone, and first. `;
    const all = listed([from, ...this.need.takers.filter((one) => one !== from)], NAMED);
    return say`${alone}${remover.advice(first, from, all)} ${keeping(remover, say`Or keep ${all}`)}`;
  }
}

/** The risks that `user` outlives what it needs. There are none if nothing that it needs is deleted. */
export function outliving(user: KubeObject, needs: readonly CleanUpNeed[], teardown: Teardown): DeletionRisk[] {
  const threatened = needs.filter(({ takers }) => takers.length > 0);
  const starters = threatened.length > 0 ? teardown.startersOf(user) : [];
  return threatened
    .filter(({ ifKept }) => ifKept || starters.length > 0)
    .map((need) => new Outliving(user, starters, need, threatened, teardown));
}
