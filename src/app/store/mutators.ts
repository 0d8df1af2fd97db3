import { proxy } from 'comlink';
import type { Step } from '../../core/workspace/mutators';
import { engine, replan, reportFailure } from './engine';
import { useSession } from './session';
import { changeSettings, useWorkspace } from './workspace';

export * from '../../core/workspace/mutators';

const NONE: readonly Step[] = [];

export function useSteps(): readonly Step[] {
  return useWorkspace(({ settings }) => settings.mutators ?? NONE);
}

/** One undo step. */
export function editSteps(edit: (steps: readonly Step[]) => readonly Step[]): void {
  changeSettings({ mutators: edit(useWorkspace.getState().settings.mutators ?? NONE) });
}

/** The worker calls this when the first filter runs, so jq is fetched no sooner. */
const jqScript = proxy(async () => (await import('../../worker/jq.worker.ts?script')).default);

/** A plan is drawn first, and again once its mutators have run. */
export function followMutators(): void {
  useSession.subscribe(({ view }, before) => {
    if (view !== before.view && view?.mutation?.isPending)
      engine.runMutatorsWithJq(jqScript).then(replan, reportFailure);
  });
}
