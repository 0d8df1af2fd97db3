// Which moment two clusters are shown at, and their dumps if the command that serves the page reads them.
import { create } from 'zustand';
import type { Moment } from '../../core/target/comparison';
import type { PlanView, Settings } from '../../view/types';
import { askBridge, type Bridged, TOKEN } from './bridge';
import { messageOf } from './engine';
import { addInputs, type NewInput } from './inputs';
import { current } from './savedWork';
import { useSession } from './session';
import { changeSettings, type LoadedInput, useWorkspace } from './workspace';

interface Clusters {
  isReading: boolean;
  /** Why the latest attempt failed. What is on the screen is then older. */
  fault: string | undefined;
  /** What the command that serves the page was given. */
  bridged: Bridged | undefined;
}

export const useClusters = create<Clusters>(() => ({ isReading: false, fault: undefined, bridged: undefined }));

/** The source as it was before the move, which can no longer be had afterwards, and the Clusters that were chosen. */
let baseline: { source: LoadedInput; clusterCount: number; clusters: Settings['clusters'] } | undefined;

const liveSource = (): LoadedInput | undefined =>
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
async function read(moment: Moment): Promise<void> {
  const { id } = useWorkspace.getState();
  const bridged: Bridged = await (await askBridge('')).json();
  const { source, target, namespace, references } = bridged;
  useClusters.setState({ bridged });
  const earlier = moment === 'after' ? (baseline?.source ?? liveSource()) : undefined;
  const dumps = await Promise.all([earlier ?? dumpOf('source', source), ...(target ? [dumpOf('target', target)] : [])]);
  const { id: now, inputs, settings } = useWorkspace.getState();
  if (now !== id) return;
  const given = liveSource() ? {} : { ...(namespace && { namespace }), ...(references.length > 0 && { references }) };
  const own = inputs.filter(({ isLive, isCutDown }) => !isLive && !isCutDown);
  const chosen = earlier && !settings.moment && baseline ? { clusters: baseline.clusters } : {};
  addInputs(dumps, own, { ...settings, ...given, ...chosen, moment: earlier && 'after' });
}

export async function refresh(moment: Moment = useWorkspace.getState().settings.moment ?? 'before'): Promise<void> {
  if (useClusters.getState().isReading) return;
  useClusters.setState({ isReading: true });
  const fault = await read(moment).then(() => undefined, messageOf);
  useClusters.setState({ isReading: false, fault });
}

/** With live clusters, each moment needs other dumps. */
export function showMoment(moment: Moment): void {
  if (liveSource()) refresh(moment);
  else changeSettings({ moment: moment === 'after' ? moment : undefined });
}

function noteBaseline({ moveCommand, verdict, inputs, namespaces, namespace, outlived }: PlanView): void {
  const source = liveSource();
  if (outlived || !moveCommand || verdict.isIdle || !source || !inputs.some(({ id }) => id === source.id)) return;
  const { clusters } = useWorkspace.getState().settings;
  const clusterCount = namespaces.reduce(
    (sum, one) => sum + (!namespace || one.name === namespace ? one.clusters : 0),
    0,
  );
  // Clusters have left since, so the earlier dump is still needed, until the next move is chosen.
  const hasMoved = baseline && baseline.source !== source && clusterCount < baseline.clusterCount;
  if (!hasMoved || clusters) baseline = { source, clusterCount, clusters };
}

/** Reads the clusters, if the page was opened on them. */
export async function connect(): Promise<void> {
  if (!TOKEN) return;
  useSession.subscribe(({ view }, before) => view && view !== before.view && noteBaseline(view));
  if (!current()?.isShared) await refresh('before');
}
