import { proxy } from 'comlink';
import type { MutatorStep } from '../../core/mutate/step';
import type { Download } from '../../worker/workerEngine';
import { engine, replan, reportFailure, settled } from './engine';
import { type Notice, useSession } from './session';
import { changeSettings, undo, useWorkspace } from './workspace';

export type { Draft } from '../../core/mutate/draft';
export { type MutatorStep, STEP_FORMS, STEP_TYPES, type StepType, summaryOf } from '../../core/mutate/step';

const NONE: readonly MutatorStep[] = [];

export function useSteps(): readonly MutatorStep[] {
  return useWorkspace(({ settings }) => settings.mutators ?? NONE);
}

/** One undo step. */
export function editSteps(edit: (steps: readonly MutatorStep[]) => readonly MutatorStep[]): void {
  changeSettings({ mutators: edit(useWorkspace.getState().settings.mutators ?? NONE) });
}

/** Returns the notice to show. */
export async function importPipeline(name: string, file: Blob): Promise<Notice> {
  const read = await engine.readPipeline(await engine.textOf(file));
  if (read.fault)
    return {
      tone: 'refusal',
      lines: [[`${name}, line ${read.fault.line}: ${read.fault.message}`], ['Your steps are unchanged.']],
    };
  editSteps(() => read.steps);
  return {
    tone: 'info',
    lines: [['The mutators are now those of ', { strong: name }, '.']],
    actions: [{ label: 'Take back', run: undo }],
  };
}

/** The worker calls this when the first filter runs, so jq is fetched no sooner. */
const jqScript = proxy(async () => (await import('../../worker/jq.worker.ts?script')).default);

const runMutators = (): Promise<void> => engine.runMutatorsWithJq(jqScript).then(replan);

/** A plan is drawn first, and again once its mutators have run. */
export function followMutators(): void {
  useSession.subscribe(({ view }, before) => {
    if (view !== before.view && view?.mutation?.isPending) runMutators().catch(reportFailure);
  });
}

/** The result of the latest steps. It can be asked for while the screen still shows that of earlier ones. */
export async function mutatedFile(format: 'yaml' | 'zip'): Promise<Download | undefined> {
  await settled();
  if (useSession.getState().view?.mutation?.isPending) await runMutators();
  return engine.mutatedFile(format);
}
