// Writes each change to the tab and to the shelf.
import { create } from 'zustand';
import { type Storable, writeSettings } from '../../core/workspace/document';
import { writeSavedWork } from '../../core/workspace/savedWork';
import type { Settings } from '../../view/types';
import { ask } from './engine';
import { useSession } from './session';
import { newKey, shelve, shelveObjects, storedText, useShelf } from './shelf';
import { writeTab } from './tab';
import { BLANK, type LoadedInput, useWorkspace, type Workspace } from './workspace';

/** Where one workspace is saved, and what is known to be there. */
export interface Place {
  /** As it last stood. */
  workspace: Workspace;
  key: string;
  /** What this tab last wrote under the key. Anything else there is another tab's work. */
  text?: string;
  /** The names of the inputs that it last had. */
  names: string[];
  /** While its content equals this, it is a mere copy, and needs no entry of its own. */
  inherited?: string;
  /** Set while it counts as somebody else's: the settings that it arrived with. */
  shared?: Settings;
  /** The input is absent while it is being read again. */
  origin?: { address: string; input?: LoadedInput };
  kept?: { key: string; inputs: readonly LoadedInput[]; variables: Settings['variables']; isStored: boolean };
  /** Its tried fixes, until the objects are back. */
  awaited?: Storable['tried'];
  hasUnsavedEdits?: boolean;
}

interface Saving {
  /** What the browser refused to store. */
  fault: 'work' | 'objects' | undefined;
  /** Of the current workspace. */
  key: string | undefined;
  names: readonly string[];
  isShared: boolean;
}

export const useSaving = create<Saving>(() => ({ fault: undefined, key: undefined, names: [], isShared: false }));

/** In the order in which they were last shown. */
const places = new Map<number, Place>();

export const currentPlace = (): Place | undefined => places.get(useWorkspace.getState().id);

/** Among the workspaces that this tab has had open, which still have their inputs. */
export const placeWith = (key: string): Place | undefined => [...places.values()].find((place) => place.key === key);

/** The user's own workspace that this tab showed last, unless nothing was done in it. */
export function lastOwnPlace(): Place | undefined {
  const isUsed = ({ workspace, inherited }: Place): boolean =>
    workspace.inputs.length > 0 || inherited !== contentOf(BLANK.settings);
  return [...places.values()].findLast((place) => !place.shared && isUsed(place));
}

/** One undo step. */
export function switchTo(place: Place): void {
  places.delete(place.workspace.id);
  places.set(place.workspace.id, place);
  useWorkspace.setState(place.workspace);
}

export function contentOf(settings: Storable, objectsKey?: string): string {
  return JSON.stringify([writeSettings(settings), objectsKey]);
}

function keptNow({ kept, workspace: { inputs, settings } }: Place): Place['kept'] {
  return kept?.inputs === inputs && kept.variables === settings.variables ? kept : undefined;
}

function originNow({ origin, workspace }: Place): string | undefined {
  return origin && (!origin.input || workspace.inputs.includes(origin.input)) ? origin.address : undefined;
}

function putOnShelf(place: Place, text: string): void {
  const there = storedText(place.key);
  if (there !== null && there !== place.text) place.key = newKey();
  try {
    shelve(place.key, text);
    Object.assign(place, { text, hasUnsavedEdits: false });
    if (useSaving.getState().fault === 'work') useSaving.setState({ fault: undefined });
  } catch {
    if (place.shared === place.workspace.settings || place.hasUnsavedEdits) return;
    place.hasUnsavedEdits = true;
    useSaving.setState({ fault: 'work' });
  }
}

export function saveCurrent(): void {
  const place = currentPlace();
  if (!place) return;
  place.workspace = useWorkspace.getState();
  const { inputs, settings } = place.workspace;
  if (inputs.length > 0) place.names = inputs.map(({ name }) => name);
  const objectsKey = keptNow(place)?.key;
  const origin = originNow(place);
  // Tried fixes name objects, and mean nothing without them.
  const stored = { ...settings, tried: objectsKey || origin ? (settings.tried ?? place.awaited) : undefined };
  const isShared = place.shared && true;
  const text = writeSavedWork({ savedAt: Date.now(), sources: place.names, objectsKey, isShared }, stored);
  const isCopy = contentOf(stored, objectsKey) === place.inherited;
  if (!isCopy) {
    place.inherited = undefined;
    putOnShelf(place, text);
  }
  writeTab({ key: place.key, text, isCopy, origin });
  useSaving.setState({ key: place.key, names: place.names, isShared: isShared ?? false });
}

/** If the plan changes meanwhile, the next view tries again. */
async function keepObjects(): Promise<void> {
  const place = currentPlace();
  if (!place || !useShelf.getState().keepsObjects || place.workspace.inputs.length === 0 || keptNow(place)) return;
  const { inputs, settings } = place.workspace;
  const kept = { key: newKey(), inputs, variables: settings.variables, isStored: false };
  place.kept = kept;
  // The entry comes first, since objects that no entry names are deleted.
  saveCurrent();
  const file = await ask((engine) => engine.workspaceFile(true));
  if (place.kept !== kept) return;
  if (!file || place !== currentPlace() || !keptNow(place)) {
    place.kept = undefined;
    return;
  }
  await shelveObjects(kept.key, file.answer.blob);
  kept.isStored = true;
}

/** Whether closing the tab would lose something that is nowhere else. */
function isAtRisk(place: Place): boolean {
  const { inputs, settings } = place.workspace;
  const hasOwnText = inputs.some(({ isOnlyHere }) => isOnlyHere) || Object.keys(settings.variables ?? {}).length > 0;
  return place.hasUnsavedEdits === true || (hasOwnText && !keptNow(place)?.isStored);
}

export function followSaving(): void {
  const keep = (): Promise<void> => keepObjects().catch(() => useSaving.setState({ fault: 'objects' }));
  useWorkspace.subscribe(saveCurrent);
  useSession.subscribe(({ view }, before) => view !== before.view && keep());
  useShelf.subscribe(({ keepsObjects }, before) => {
    if (keepsObjects === before.keepsObjects) return;
    for (const place of places.values()) place.kept = undefined;
    if (keepsObjects) keep();
    else saveCurrent();
  });
  window.addEventListener('beforeunload', (event) => {
    if ([...places.values()].some(isAtRisk)) event.preventDefault();
  });
}
