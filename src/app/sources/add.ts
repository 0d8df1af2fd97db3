import { closeDialog, notify } from '../store/session';
import { addSources, type NewSource, textSource } from '../store/sources';
import { undo, useWorkspace } from '../store/workspace';

/** Adds sources as they become ready, and says so when they join others, where it could go unnoticed. */
export async function add(pending: Promise<NewSource[]> | NewSource[]): Promise<void> {
  try {
    const sources = await pending;
    if (sources.length === 0) return notify({ tone: 'refusal', lines: [['There were no files in that.']] });
    const joinsOthers = useWorkspace.getState().sources.length > 0;
    addSources(sources);
    closeDialog();
    const names = sources.map(({ name }) => name).join(', ');
    notify(
      joinsOthers
        ? { tone: 'info', lines: [['Added ', { strong: names }, '.']], actions: [{ label: 'Take back', run: undo }] }
        : undefined,
    );
  } catch (error) {
    notify({
      tone: 'refusal',
      lines: [[`Nothing was added. ${error instanceof Error ? error.message : String(error)}`]],
    });
  }
}

export function addText(text: string): void {
  if (text.trim()) add([textSource('Pasted text', text)]);
}
