import { proxy } from 'comlink';
import type { MutatorStep } from '../../core/mutate/step';
import type { Download } from '../../worker/workerEngine';
import { editInTurn, engine, replan, reportFailure, settled } from './engine';
import { type Notice, useSession } from './session';
import { changeSettings, undo, useWorkspace } from './workspace';

export type { Draft } from '../../core/mutate/draft';
export { type MutatorStep, STEP_FORMS, STEP_TYPES, type StepType, summaryOf } from '../../core/mutate/step';

const NONE: readonly MutatorStep[] = [];

const currentSteps = (): readonly MutatorStep[] => useWorkspace.getState().settings.mutators ?? NONE;

export function useSteps(): readonly MutatorStep[] {
  return useWorkspace(({ settings }) => settings.mutators ?? NONE);
}

/** One undo step. */
export function editSteps(edit: (steps: readonly MutatorStep[]) => readonly MutatorStep[]): void {
  changeSettings({ mutators: edit(currentSteps()) });
}

/** Returns the notice to show. */
export function importPipeline(name: string, file: Blob): Promise<Notice> {
  return editInTurn(async (worker): Promise<Notice> => {
    const read = await worker.readPipeline(await worker.textOf(file));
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
  });
}

export async function pipelineFile(): Promise<Download> {
  await settled();
  return { blob: new Blob([await engine.writePipeline(currentSteps())]), fileName: 'mutators.yaml' };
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

/** Resolves once the view has the latest edit, and the mutators' result for it. */
export async function mutated(): Promise<void> {
  await settled();
  while (useSession.getState().view?.mutation?.isPending) await runMutators().then(settled);
}

export const mutatedFile = (format: 'yaml' | 'zip'): Promise<Download | undefined> =>
  mutated().then(() => engine.mutatedFile(format));
