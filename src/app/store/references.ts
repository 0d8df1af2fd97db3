import type { References } from '../../core/providers/format';
import type { SuggestedReference } from '../../core/providers/teach';
import { taught } from '../../core/providers/teach';
import type { Prose } from '../../core/util/prose';
import { editInTurn, engine } from './engine';
import { type Notice, notify, openDialog } from './session';
import { changeSettings, undo, useWorkspace } from './workspace';

const NONE: readonly References[] = [];

const current = (): readonly References[] => useWorkspace.getState().settings.references ?? NONE;

export function useReferences(): readonly References[] {
  return useWorkspace(({ settings }) => settings.references ?? NONE);
}

function applyReferences(references: readonly References[], outcome: Prose): Notice {
  changeSettings({ references });
  return {
    tone: 'info',
    lines: [outcome],
    actions: [
      { label: 'See the file', run: () => openDialog({ name: 'references' }) },
      { label: 'Take back', run: undo },
    ],
  };
}

export function setReferences(references: readonly References[], outcome: Prose): void {
  notify(applyReferences(references, outcome));
}

/** The user's files as text, with an entry begun for each of these kinds. */
export function referencesText(kinds: readonly string[] = []): Promise<string> {
  return engine.writeReferences(
    taught(
      current(),
      kinds.map((groupKind) => ({ groupKind, references: [] })),
    ),
  );
}

export function teach(suggestions: readonly SuggestedReference[], outcome: Prose): void {
  setReferences(taught(current(), suggestions), outcome);
}

/** Adds a References file, or replaces an earlier one with the same `name`. */
export function importReferences(name: string, file: Blob): Promise<Notice> {
  return editInTurn(async (worker): Promise<Notice> => {
    const read = await worker.readReferences(await worker.textOf(file));
    if (read.fault)
      return {
        tone: 'refusal',
        lines: [[`${name}, line ${read.fault.line}: ${read.fault.message}`], ['Your references are unchanged.']],
      };
    const isReplaced = (earlier: References): boolean =>
      read.files.some((one) =>
        one.name ? one.name === earlier.name : JSON.stringify(one) === JSON.stringify(earlier),
      );
    return applyReferences(
      [...current().filter((earlier) => !isReplaced(earlier)), ...read.files],
      ['The plan now follows the references in ', { strong: name }, '.'],
    );
  });
}
