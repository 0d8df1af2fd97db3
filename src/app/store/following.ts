// Keeps the page in step with the clusters. Normally it reads both again after a change. During a move it keeps the old
// plan, since the source is being emptied, and shows only where each object is.
import { create } from 'zustand';
import type { MutatorStep } from '../../core/mutate/step';
import type { News } from '../../core/target/sighting';
import type { Roster, Settings } from '../../view/types';
import { newsFromBridge } from './bridge';
import { chooseMoved, liveSource, refresh, updateUndoHistory, useClusters } from './clusters';
import { ask, messageOf } from './engine';
import { Presence, type Progress } from './presence';
import { useSession } from './session';
import { changeSettings, inputsNotIn, useWorkspace, withoutUndo } from './workspace';

interface Following {
  /** Set while a move runs. */
  progress: Progress | undefined;
  /** When the move paused its Clusters. */
  pausedAt: number | undefined;
  /** When the move last made progress. */
  activeAt: number;
  /** For the move that has just ended: how long its Clusters were paused. */
  pausedForMs: number | undefined;
}

export const useFollowing = create<Following>(() => ({
  progress: undefined,
  pausedAt: undefined,
  activeAt: 0,
  pausedForMs: undefined,
}));

/** A move that is idle for this long may have stopped, so the findings are shown. clusterctl retries sooner. */
const STALL_MS = 45_000;
/** How long the target's controllers get before an unhealthy Cluster counts as a problem. */
const TAKEOVER_MS = 180_000;
const SETTLE_MS = 700;
/** The largest share of time spent reading, so that a busy cluster is not read constantly. */
const READING_SHARE = 0.2;
const RETRY_MS = [1000, 2000, 5000];

const presence = new Presence();
let isMoving = false;
/** Counts the news of moves, so that a reading can tell that one ran meanwhile. */
let moveNews = 0;
let roster: Roster | undefined;
let stallTimer: ReturnType<typeof setTimeout> | undefined;
let takeoverTimer: ReturnType<typeof setTimeout> | undefined;
let isReadDue = false;
let notBefore = 0;
/** The mutator steps that were added for the latest move's new namespace. */
let renames: MutatorStep[] = [];

function readSoon(): void {
  if (isReadDue) return;
  isReadDue = true;
  setTimeout(
    async () => {
      isReadDue = false;
      if (isMoving || !liveSource()) return;
      if (useClusters.getState().isReading || useSession.getState().isHolding) return readSoon();
      const [begun, newsBefore] = [Date.now(), moveNews];
      // A move may begin and end during a slow reading, whose half-emptied source must not replace the whole one.
      await refresh(undefined, () => moveNews === newsBefore);
      notBefore = begun + (Date.now() - begun) / READING_SHARE;
    },
    Math.max(SETTLE_MS, notBefore - Date.now()),
  );
}

/** Resolves once the view has the new dumps. Until then, the verdict is the one from before the move. */
function dumpsShown(): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      const { view, failure } = useSession.getState();
      if (!failure && inputsNotIn(view).some(({ isLive }) => isLive)) return;
      unsubscribe();
      resolve();
    };
    const unsubscribe = useSession.subscribe(check);
    check();
  });
}

function allowToSettle(): void {
  const set = (isSettling: true | undefined): void => {
    withoutUndo(() => changeSettings({ isSettling }));
    updateUndoHistory();
  };
  set(true);
  clearTimeout(takeoverTimer);
  takeoverTimer = setTimeout(set, TAKEOVER_MS, undefined);
}

async function end(moment: 'before' | 'after'): Promise<void> {
  const { pausedAt } = useFollowing.getState();
  const pausedForMs = moment === 'after' && pausedAt ? Date.now() - pausedAt : undefined;
  isMoving = false;
  clearTimeout(stallTimer);
  if (moment === 'after') {
    presence.settle();
    if (presence.inWaves.size > 0) chooseMoved([...presence.inWaves]);
    allowToSettle();
  }
  await refresh(moment);
  await dumpsShown();
  if (isMoving) return;
  useFollowing.setState({ progress: undefined, pausedAt: undefined, pausedForMs });
  useSession.setState({ frame: undefined });
}

/** Changes the settings to those of the running move, so that the screen shows its plan. */
function adoptScope(): void {
  const { settings } = useWorkspace.getState();
  const { clusters } = presence.mark ?? {};
  const earlier = settings.mutators ?? [];
  const own = earlier.filter((one) => !renames.includes(one));
  const wanted = [...presence.landings]
    .map(([from, to]): MutatorStep => ({ type: 'renameNamespace', enabled: true, with: { from, to } }))
    .filter((step) => !own.some((one) => one.enabled && JSON.stringify(one.with) === JSON.stringify(step.with)));
  const isRenamed = JSON.stringify([...own, ...wanted]) !== JSON.stringify(earlier);
  if (isRenamed) renames = wanted;
  const changes: Partial<Settings> = {
    ...(String(clusters) !== String(settings.clusters) && { clusters }),
    ...(settings.tried && { tried: undefined }),
    ...(isRenamed && { mutators: [...own, ...wanted] }),
  };
  if (Object.keys(changes).length === 0) return;
  roster = undefined;
  withoutUndo(() => changeSettings(changes));
}

async function show(): Promise<void> {
  roster ??= (await ask((engine) => engine.roster()))?.answer;
  if (!isMoving || !roster) return;
  const progress = presence.progressOf(roster, useFollowing.getState().progress);
  useFollowing.setState(({ pausedAt }) => ({
    progress,
    pausedAt: presence.pausedAt(roster ?? []) ?? pausedAt,
    pausedForMs: undefined,
  }));
  useSession.setState({ frame: progress });
  const { outcome, wave } = progress;
  // The next wave can use the same dump, unless the dump has this wave's marks.
  const goesOn = outcome === 'moved' && wave && wave.number < wave.of && !useSession.getState().view?.move.mark;
  if (outcome && !goesOn) end(outcome === 'moved' ? 'after' : 'before');
}

function showMove(isWork: boolean): void {
  // The After view holds the source from before the last move, so a new move needs fresh dumps.
  if (!isMoving && useSession.getState().view?.target?.moment === 'after') refresh('before');
  isMoving = true;
  moveNews++;
  if (isWork) {
    clearTimeout(stallTimer);
    stallTimer = setTimeout(() => end(useFollowing.getState().progress?.outcome ? 'after' : 'before'), STALL_MS);
    useFollowing.setState({ activeAt: Date.now() });
  }
  adoptScope();
  show();
}

function take(news: News, isWhole: boolean): void {
  const ranTwice = new Set(presence.runningTwice);
  const isWork = presence.take(news, Date.now(), isWhole);
  const { view } = useSession.getState();
  const { runningTwice } = presence;
  if (String(runningTwice) !== String([...ranTwice])) useClusters.setState({ runningTwice });
  if (!liveSource()) return;
  if (runningTwice.some((name) => !ranTwice.has(name))) end('before');
  else if (isMoving || (isWork && view?.target && view.lanes === 'move' && view.totals.planned > 0 && !view.mixUp))
    showMove(isWork || isWhole);
  else readSoon();
}

/** Follows the stream of changes until it ends. Returns whether to connect again. */
async function listen(): Promise<boolean> {
  let isWhole = true;
  for await (const news of newsFromBridge()) {
    if (news.isForbidden) useClusters.setState({ lost: undefined, unfollowed: news.fault });
    if (news.isForbidden) return false;
    if (news.fault) throw new Error(news.fault);
    if (!news.source && !news.target) continue;
    if (isWhole) useClusters.setState({ lost: undefined });
    take(news, isWhole);
    isWhole = false;
  }
  return true;
}

/** Follows the clusters for as long as the page is open. */
export async function follow(): Promise<void> {
  useSession.subscribe(({ view }, before) => {
    if (view === before.view) return;
    roster = undefined;
    if (isMoving) show();
  });
  for (let failures = 0; ; ) {
    try {
      if (!(await listen())) return;
      failures = 0;
    } catch (error) {
      failures = useClusters.getState().lost ? failures + 1 : 0;
      useClusters.setState({ lost: messageOf(error) });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS[failures] ?? RETRY_MS.at(-1)));
    }
  }
}
