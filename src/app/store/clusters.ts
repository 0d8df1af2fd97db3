// Which moment two clusters are shown at, and their dumps if the command that serves the page reads them.
import { create } from 'zustand';
import type { Moment } from '../../core/target/comparison';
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
}

export const useClusters = create<Clusters>(() => ({ isReading: false, fault: undefined }));

/** The latest dump of the source that no move had touched. After the move, it can no longer be had. */
let untouched: LoadedInput | undefined;

const liveSource = (): LoadedInput | undefined =>
  useWorkspace.getState().inputs.find(({ readAt, isTarget }) => readAt && !isTarget);

async function dumpOf(side: 'source' | 'target', context: string): Promise<NewInput> {
  const name = `${side} ${context}`;
  const blob = await (await askBridge(`/${side}`)).blob();
  return {
    name,
    files: [{ path: name, blob, inFolder: false }],
    readAt: Date.now(),
    isTarget: side === 'target' || undefined,
  };
}

/** Both dumps or neither, since one alone could give a green verdict. */
async function read(moment: Moment): Promise<void> {
  const { id } = useWorkspace.getState();
  const { source, target, namespace, references }: Bridged = await (await askBridge('')).json();
  const earlier = moment === 'after' ? (untouched ?? liveSource()) : undefined;
  const dumps = await Promise.all([earlier ?? dumpOf('source', source), ...(target ? [dumpOf('target', target)] : [])]);
  const { id: now, inputs, settings } = useWorkspace.getState();
  if (now !== id) return;
  const given = liveSource() ? {} : { ...(namespace && { namespace }), ...(references.length > 0 && { references }) };
  const own = inputs.filter(({ readAt, isCutDown }) => !readAt && !isCutDown);
  addInputs(dumps, own, { ...settings, ...given, moment: earlier && 'after' });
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

/** Reads the clusters, if the page was opened on them. */
export async function connect(): Promise<void> {
  if (!TOKEN) return;
  useSession.subscribe(({ view }, before) => {
    if (view === before.view || !view?.moveCommand || view.verdict.isIdle) return;
    const source = liveSource();
    if (view.inputs.some(({ id }) => id === source?.id)) untouched = source;
  });
  if (!current()?.isShared) await refresh('before');
}
