// Writes each change of the workspace to the tab's history entry and to the browser's storage.
import { create } from 'zustand';
import { writeSavedWork } from '../../core/workspace/savedWork';
import { namesOn } from './awaited';
import * as storage from './browserStorage';
import { ask } from './engine';
import { writeHistoryEntry } from './historyEntry';
import {
  caughtUp,
  isAtRisk,
  isUntouched,
  keptObjectsOf,
  type OpenWorkspace,
  originOf,
  settingsToStore,
  stateAfter,
} from './saveState';
import { useSession } from './session';
import { useWorkspace } from './workspace';

export interface SavedWorkStore extends storage.Stored {
  /** The workspaces that this tab has had open, with their inputs. The most recent is last. */
  open: readonly OpenWorkspace[];
  /** What the browser refused to store. */
  fault: 'work' | 'objects' | undefined;
}

export const useSavedWork = create<SavedWorkStore>(() => ({ ...storage.readStored(), open: [], fault: undefined }));

const { getState: get, setState: set } = useSavedWork;

const withId = ({ open }: SavedWorkStore, id: number): OpenWorkspace | undefined =>
  open.find(({ workspace }) => workspace.id === id);

export const current = (): OpenWorkspace | undefined => withId(get(), useWorkspace.getState().id);

export function useCurrent(): OpenWorkspace | undefined {
  const id = useWorkspace((workspace) => workspace.id);
  return useSavedWork((store) => withId(store, id));
}

export const openUnder = (key: string): OpenWorkspace | undefined => get().open.find((one) => one.key === key);

export function update(id: number, changes: Partial<OpenWorkspace>): void {
  set(({ open }) => ({ open: open.map((one) => (one.workspace.id === id ? { ...one, ...changes } : one)) }));
}

/** One undo step. */
export function switchTo(next: OpenWorkspace): void {
  set(({ open }) => ({ open: [...open.filter(({ workspace }) => workspace.id !== next.workspace.id), next] }));
  useWorkspace.setState(next.workspace);
}

/** Returns the key that was used. It is a new one if another tab has written under the old. */
function store({ workspace: { id }, state, written, key: own }: OpenWorkspace, text: string): string {
  const there = storage.readText(own);
  const key = there === null || there === written ? own : storage.newKey();
  try {
    set(storage.writeStoredEntry(key, text));
    update(id, { key, written: text, state: stateAfter(state, 'stored') });
    if (get().fault === 'work') dismissFault();
  } catch {
    const next = stateAfter(state, 'refused');
    update(id, { key, state: next });
    // Report the fault only once, so that a dismissed message does not return with every edit.
    if (next !== state) set({ fault: 'work' });
  }
  return key;
}

const isWorthKeeping = (id: number): boolean => get().open.some((one) => one.workspace.id === id && !isUntouched(one));

export function saveCurrent(): void {
  const before = current();
  if (!before) return;
  const open = caughtUp(before, useWorkspace.getState());
  update(open.workspace.id, open);
  const { inputNames: sources, isShared } = open;
  const targets = namesOn('target', [...open.workspace.inputs, ...open.workspace.awaited]);
  const label = { savedAt: Date.now(), sources, targets, objectsKey: keptObjectsOf(open)?.key, isShared };
  const text = writeSavedWork(label, settingsToStore(open));
  const isCopy = open.state === 'copy';
  const entry = { key: isCopy ? open.key : store(open, text), text, isCopy, origin: originOf(open) };
  writeHistoryEntry(open.workspace.id, entry, isWorthKeeping);
}

export function keepAsOwn(): void {
  const open = current();
  if (open) update(open.workspace.id, { isShared: undefined, state: stateAfter(open.state, 'adopted') });
  saveCurrent();
}

export const deleteSaved = (key: string): void => set(storage.deleteEntry(key));
export const dismissFault = (): void => set({ fault: undefined });
const reportObjectsFault = (): void => set({ fault: 'objects' });

/** Switching it off deletes all that was kept. */
export async function setKeepsObjects(isOn: boolean): Promise<void> {
  try {
    set(storage.writeKeepsObjects(isOn));
    if (!isOn) await storage.deleteAllObjects();
  } catch {
    reportObjectsFault();
  }
}

/** If the plan changes meanwhile, the next view tries again. */
async function keepObjects(): Promise<void> {
  const open = current();
  if (!open || !get().keepsObjects || open.workspace.inputs.length === 0 || keptObjectsOf(open)) return;
  const { id, inputs, settings } = open.workspace;
  const kept = { key: storage.newKey(), inputs, variables: settings.variables, isStored: false };
  const isWanted = (): boolean => withId(get(), id)?.kept === kept;
  update(id, { kept });
  // The entry comes first, since objects that no entry names are deleted.
  saveCurrent();
  const file = await ask((engine) => engine.workspaceFile(true));
  if (!isWanted()) return;
  const now = current();
  if (!file || !now || keptObjectsOf(now) !== kept) return update(id, { kept: undefined });
  await storage.writeKeptObjects(kept.key, file.answer.blob);
  if (isWanted()) update(id, { kept: { ...kept, isStored: true } });
}

export function followSaving(): void {
  const keep = (): Promise<void> => keepObjects().catch(reportObjectsFault);
  useWorkspace.subscribe(saveCurrent);
  useSession.subscribe(({ view }, before) => view !== before.view && keep());
  useSavedWork.subscribe(({ keepsObjects, open }, before) => {
    if (keepsObjects === before.keepsObjects) return;
    set({ open: open.map((one) => ({ ...one, kept: undefined })) });
    if (keepsObjects) keep();
    else saveCurrent();
  });
  window.addEventListener('storage', () => set(storage.readStored()));
  window.addEventListener('beforeunload', (event) => {
    if (get().open.some(isAtRisk)) event.preventDefault();
  });
}
