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

/** A plan is drawn first, and again once its mutators have run. */
export function followMutators(): void {
  useSession.subscribe(({ view }, before) => {
    if (view !== before.view && view?.mutation?.isPending) engine.runMutatorsWithJq().then(replan, reportFailure);
  });
}
