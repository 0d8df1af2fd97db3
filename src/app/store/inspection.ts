import { create } from 'zustand';
import type { Inspection } from '../../view/types';
import { revealHidden } from './filter';
import { LatestAnswer } from './latestAnswer';
import { clearSelection, useSession } from './session';

export const useInspection = create<{ inspection: Inspection | undefined }>(() => ({ inspection: undefined }));

const latest = new LatestAnswer();

function show(inspection: Inspection | undefined): void {
  if (inspection) {
    useInspection.setState({ inspection });
    useSession.setState({ selectedCard: inspection.card.id });
  } else if (!revealHidden()) clearSelection();
}

/** A selection names an object, so it finds its card again after every change of plan. */
export function followSelection(): void {
  useSession.subscribe(({ view, selection }, before) => {
    if (view === before.view && selection === before.selection) return;
    if (selection) return latest.ask((engine) => engine.inspect(selection), show);
    latest.drop();
    useInspection.setState({ inspection: undefined });
  });
}
