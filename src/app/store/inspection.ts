import { create } from 'zustand';
import type { Inspection } from '../../view/types';
import { ask, reportFailure } from './engine';
import { revealHidden } from './filter';
import { clearSelection, useSession } from './session';

/** The engine's account of the selection. */
export const useInspection = create<{ inspection: Inspection | undefined }>(() => ({ inspection: undefined }));

async function refresh(): Promise<void> {
  const { selection } = useSession.getState();
  if (!selection) return useInspection.setState({ inspection: undefined });
  const fresh = await ask((engine) => engine.inspect(selection));
  if (!fresh || selection !== useSession.getState().selection) return;
  if (!fresh.answer) return revealHidden() ? undefined : clearSelection();
  useInspection.setState({ inspection: fresh.answer });
  useSession.setState({ selectedCard: fresh.answer.card.id });
}

/** A selection names an object, so it finds its card again after every change of plan. */
export function followSelection(): void {
  useSession.subscribe((now, before) => {
    if (now.view !== before.view || now.selection !== before.selection) refresh().catch(reportFailure);
  });
}
