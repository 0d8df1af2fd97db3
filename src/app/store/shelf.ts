// The workspaces saved in this browser. Each has a key of its own, so that tabs never write over each other.
import { clear, createStore, delMany, get, keys, set, type UseStore } from 'idb-keyval';
import { create } from 'zustand';
import { WorkspaceError } from '../../core/workspace/document';
import { readSavedWork, type SavedWork, writeSavedWork } from '../../core/workspace/savedWork';

const PREFIX = 'moveorder.work.';
const KEEPS_OBJECTS = 'moveorder.keepObjects';
/** Of the user's own, and as many again that were only opened, so that links cannot crowd out work. */
export const MAX_SAVED = 20;

export interface Shelved {
  key: string;
  work: SavedWork;
}

interface Shelf {
  /** The latest first. */
  saved: Shelved[];
  /** Why each of the others cannot be opened. They are left as they are. */
  unopenable: { key: string; reason: string }[];
  keepsObjects: boolean;
}

export function storedText(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

function readShelf(): Shelf {
  const shelf: Shelf = { saved: [], unopenable: [], keepsObjects: storedText(KEEPS_OBJECTS) !== null };
  for (const key of storedKeys()) {
    try {
      shelf.saved.push({ key, work: readSavedWork(storedText(key) ?? '') });
    } catch (error) {
      if (!(error instanceof WorkspaceError)) throw error;
      shelf.unopenable.push({ key, reason: error.message });
    }
  }
  shelf.saved.sort((a, b) => b.work.savedAt - a.work.savedAt);
  return shelf;
}

export const useShelf = create(readShelf);

const refresh = (): void => useShelf.setState(readShelf());
window.addEventListener('storage', refresh);

/** `crypto.randomUUID` is missing on a plain http host. */
export function newKey(): string {
  return PREFIX + crypto.getRandomValues(new Uint32Array(2)).join('-');
}

let database: UseStore | undefined;

function objectStore(): UseStore {
  database ??= createStore('moveorder', 'objects');
  return database;
}

/** An entry that this version cannot read may have objects too, so the texts are searched. */
async function dropUnusedObjects(): Promise<void> {
  const stored = await keys<string>(objectStore());
  const texts = storedKeys().map(storedText).join();
  await delMany(
    stored.filter((key) => !texts.includes(`"${key}"`)),
    objectStore(),
  );
}

function tidyUp(shelf: Shelf): void {
  useShelf.setState(shelf);
  // Without a database there is nothing in it.
  if (shelf.keepsObjects) dropUnusedObjects().catch(() => undefined);
}

/** Throws if the storage is full or blocked. */
export function shelve(key: string, text: string): void {
  localStorage.setItem(key, text);
  const shelf = readShelf();
  const old = [true, undefined].flatMap((isShared) =>
    shelf.saved.filter(({ work }) => work.isShared === isShared).slice(MAX_SAVED),
  );
  for (const one of old) localStorage.removeItem(one.key);
  tidyUp({ ...shelf, saved: shelf.saved.filter((one) => !old.includes(one)) });
}

export function unshelve(key: string): void {
  localStorage.removeItem(key);
  tidyUp(readShelf());
}

export async function shelveObjects(key: string, workspace: Blob): Promise<void> {
  await set(key, workspace, objectStore());
}

export async function shelvedObjects(key: string): Promise<Blob | undefined> {
  return get<Blob>(key, objectStore());
}

/** Switching it off deletes all that was kept. Throws if the storage is full or blocked. */
export async function setKeepsObjects(isOn: boolean): Promise<void> {
  if (isOn) localStorage.setItem(KEEPS_OBJECTS, 'yes');
  else {
    localStorage.removeItem(KEEPS_OBJECTS);
    for (const { key, work } of readShelf().saved) {
      const { objectsKey, settings, tried: _, ...label } = work;
      if (objectsKey) localStorage.setItem(key, writeSavedWork(label, settings));
    }
  }
  refresh();
  if (!isOn) await clear(objectStore());
}
