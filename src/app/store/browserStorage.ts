// The workspaces saved in this browser. Each has a key of its own, so that tabs never write over each other.
import { clear, createStore, delMany, get, keys, set, type UseStore } from 'idb-keyval';
import { WorkspaceError } from '../../core/workspace/document';
import { readSavedWork, type SavedWork, writeSavedWork } from '../../core/workspace/savedWork';

const PREFIX = 'moveorder.work.';
const KEEPS_OBJECTS = 'moveorder.keepObjects';
/** The limit applies separately to own and to shared work, so that links cannot crowd out the user's own. */
export const MAX_SAVED = 20;

export interface SavedEntry {
  key: string;
  work: SavedWork;
}

export interface Stored {
  /** The latest first. */
  saved: SavedEntry[];
  /** The entries that cannot be opened, with the reason. They are left as they are. */
  unreadable: { key: string; reason: string }[];
  keepsObjects: boolean;
}

export function readText(key: string): string | null {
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

export function readStored(): Stored {
  const stored: Stored = { saved: [], unreadable: [], keepsObjects: readText(KEEPS_OBJECTS) !== null };
  for (const key of storedKeys()) {
    try {
      stored.saved.push({ key, work: readSavedWork(readText(key) ?? '') });
    } catch (error) {
      if (!(error instanceof WorkspaceError)) throw error;
      stored.unreadable.push({ key, reason: error.message });
    }
  }
  stored.saved.sort((a, b) => b.work.savedAt - a.work.savedAt);
  return stored;
}

/** `crypto.randomUUID` is missing on a plain http host. */
export function newKey(): string {
  return PREFIX + crypto.getRandomValues(new Uint32Array(2)).join('-');
}

let database: UseStore | undefined;

function objectStore(): UseStore {
  database ??= createStore('moveorder', 'objects');
  return database;
}

/** Searches the entries as text, since one that this version cannot read may use objects too. */
async function dropUnusedObjects(): Promise<void> {
  const stored = await keys<string>(objectStore());
  const texts = storedKeys().map(readText).join();
  await delMany(
    stored.filter((key) => !texts.includes(`"${key}"`)),
    objectStore(),
  );
}

function tidied(stored: Stored): Stored {
  // If IndexedDB is unavailable, there is nothing to delete.
  if (stored.keepsObjects) dropUnusedObjects().catch(() => undefined);
  return stored;
}

/** Returns the new state of the storage. Throws if the storage is full or blocked. */
export function writeStoredEntry(key: string, text: string): Stored {
  localStorage.setItem(key, text);
  const stored = readStored();
  const old = [true, undefined].flatMap((isShared) =>
    stored.saved.filter(({ work }) => work.isShared === isShared).slice(MAX_SAVED),
  );
  for (const one of old) localStorage.removeItem(one.key);
  return tidied({ ...stored, saved: stored.saved.filter((one) => !old.includes(one)) });
}

export function deleteEntry(key: string): Stored {
  localStorage.removeItem(key);
  return tidied(readStored());
}

/** Switching this off also removes every entry's link to its objects. */
export function writeKeepsObjects(isOn: boolean): Stored {
  if (isOn) localStorage.setItem(KEEPS_OBJECTS, 'yes');
  else {
    localStorage.removeItem(KEEPS_OBJECTS);
    for (const { key, work } of readStored().saved) {
      const { objectsKey, settings, tried: _, ...label } = work;
      if (objectsKey) localStorage.setItem(key, writeSavedWork(label, settings));
    }
  }
  return readStored();
}

// Async, so that blocked storage rejects and does not throw.
export const writeKeptObjects = async (key: string, workspace: Blob): Promise<void> =>
  set(key, workspace, objectStore());
export const readKeptObjects = async (key: string): Promise<Blob | undefined> => get<Blob>(key, objectStore());
export const deleteAllObjects = async (): Promise<void> => clear(objectStore());
