// Reads live clusters through `moveorder ui`, and switches between the Before and After views.
import { create } from 'zustand';
import type { Moment } from '../../core/target/comparison';
import type { PlanView, Settings } from '../../view/types';
import { askBridge, type Bridged, TOKEN } from './bridge';
import { messageOf } from './engine';
import { addInputs, type NewInput } from './inputs';
import { current } from './savedWork';
import { useSession } from './session';
import { changeSettings, type LoadedInput, useWorkspace, type Workspace, withoutUndo } from './workspace';

interface Clusters {
  isReading: boolean;
  /** Why the latest read failed, which leaves older dumps on the screen. */
  fault: string | undefined;
  /** Why the watch is interrupted at the moment. */
  lost: string | undefined;
  /** Why the clusters cannot be watched at all, so that only Refresh shows changes. */
  unfollowed: string | undefined;
  /** The Clusters that are unpaused on both sides just now. */
  runningTwice: readonly string[];
  /** How many objects a move had already taken out of the source when the page first read it. */
  missed: number;
  /** What the command that serves the page was given. */
  bridged: Bridged | undefined;
}

export const useClusters = create<Clusters>(() => ({
  isReading: false,
  fault: undefined,
  lost: undefined,
  unfollowed: undefined,
  runningTwice: [],
  missed: 0,
  bridged: undefined,
}));

/** The source's dump from before the move, which cannot be read again afterwards, and the chosen Clusters. */
let baseline: { source: LoadedInput; clusterCount: number; clusters: Settings['clusters'] } | undefined;

export const liveSource = (): LoadedInput | undefined =>
  useWorkspace.getState().inputs.find(({ isLive, isTarget }) => isLive && !isTarget);

async function dumpOf(side: 'source' | 'target', context: string): Promise<NewInput> {
  const name = `${side} ${context}`;
  const blob = await (await askBridge(`/${side}`)).blob();
  return {
    name,
    files: [{ path: name, blob, inFolder: false }],
    isLive: true,
    isTarget: side === 'target' || undefined,
  };
}

/** Both dumps or neither, since one alone could give a green verdict. */
async function read(moment: Moment, isWanted: () => boolean): Promise<void> {
  const { id } = useWorkspace.getState();
  const bridged: Bridged = await (await askBridge('')).json();
  const { source, target, namespace, references } = bridged;
  useClusters.setState({ bridged });
  const earlier = moment === 'after' ? (baseline?.source ?? liveSource()) : undefined;
  // Read the target first, or a Cluster that is handed over between the reads would seem to run in both.
  const targets = target ? [await dumpOf('target', target)] : [];
  const dumps = [earlier ?? (await dumpOf('source', source)), ...targets];
  const { id: now, inputs, settings } = useWorkspace.getState();
  if (now !== id || !isWanted()) return;
  const given = liveSource() ? {} : { ...(namespace && { namespace }), ...(references.length > 0 && { references }) };
  const own = inputs.filter(({ isLive, isCutDown }) => !isLive && !isCutDown);
  const chosen = earlier && !settings.moment && baseline ? { clusters: baseline.clusters } : {};
  withoutUndo(() => addInputs(dumps, own, { ...settings, ...given, ...chosen, moment: earlier && 'after' }));
  updateUndoHistory();
}

/** Puts the latest dumps into the undo history, so that Undo never brings back an old state of the clusters. */
export function updateUndoHistory(): void {
  const { inputs, settings } = useWorkspace.getState();
  const live = inputs.filter(({ isLive }) => isLive);
  const updated = (state: Partial<Workspace>): Partial<Workspace> =>
    state.settings && state.inputs?.some(({ isLive }) => isLive)
      ? {
          ...state,
          inputs: [...state.inputs.filter(({ isLive }) => !isLive), ...live],
          settings: { ...state.settings, moment: settings.moment, isSettling: undefined },
        }
      : state;
  useWorkspace.temporal.setState(({ pastStates, futureStates }) => ({
    pastStates: pastStates.map(updated),
    futureStates: futureStates.map(updated),
  }));
}

let reading = Promise.resolve();

/** Reads are queued, so the last request wins. The moment stays the same unless one is given. */
export function refresh(moment?: Moment, isWanted = (): boolean => true): Promise<void> {
  reading = reading.then(async () => {
    useClusters.setState({ isReading: true });
    const wanted = moment ?? useWorkspace.getState().settings.moment ?? 'before';
    const fault = await read(wanted, isWanted).then(() => undefined, messageOf);
    useClusters.setState({ isReading: false, fault });
  });
  return reading;
}

/** With live clusters, switching between Before and After needs new dumps. */
export function showMoment(moment: Moment): void {
  if (liveSource()) refresh(moment);
  else changeSettings({ moment: moment === 'after' ? moment : undefined });
}

function noteBaseline({ moveCommand, verdict, inputs, namespaces, namespace, staleSettings, target }: PlanView): void {
  const source = liveSource();
  if (staleSettings || !source || !inputs.some(({ id }) => id === source.id)) return;
  if (target?.emergency && !baseline) useClusters.setState({ missed: target.places.target ?? 0 });
  if (target?.emergency || !moveCommand || verdict.hasNothingToMove) return;
  const { clusters } = useWorkspace.getState().settings;
  const clusterCount = namespaces.reduce(
    (sum, one) => sum + (!namespace || one.name === namespace ? one.clusters : 0),
    0,
  );
  // If Clusters have left, the After view needs the earlier dump, until Clusters are chosen for the next move.
  const hasMoved = baseline && baseline.source !== source && clusterCount < baseline.clusterCount;
  if (hasMoved && !clusters) return;
  baseline = { source, clusterCount, clusters };
  if (target?.moment !== 'after') useClusters.setState({ missed: 0 });
}

/** After a move in waves, the After view covers all the waves, and not just the last. */
export function chooseMoved(clusters: string[]): void {
  const chosen = clusters.length === baseline?.clusterCount ? undefined : clusters;
  if (baseline) baseline = { ...baseline, clusters: chosen };
  withoutUndo(() => changeSettings({ clusters: chosen }));
}

/** Reads the live clusters. Returns false if the page was not opened on any. */
export async function openLiveClusters(): Promise<boolean> {
  if (!TOKEN || current()?.isShared) return false;
  useSession.subscribe(({ view }, before) => view && view !== before.view && noteBaseline(view));
  await refresh('before');
  return true;
}
