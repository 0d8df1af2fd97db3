// A tab's history entry outlasts a reload, whatever other tabs do, and even where storage is blocked.
import { WorkspaceError } from '../../core/workspace/document';
import { readSavedWork, type SavedWork } from '../../core/workspace/savedWork';
import { SNAPSHOT_ID } from '../../core/workspace/snapshot';

interface HistoryEntry {
  key: string;
  /** The same text as in local storage. */
  text: string;
  /** The workspace was opened from saved work, and has not been edited in this tab. */
  isCopy: boolean;
  /** A link's fragment or `snapshot`, if its objects can be read from there again. */
  origin: string | undefined;
}

/** The workspace in this page, if it is a snapshot. */
export const SNAPSHOT = document.getElementById(SNAPSHOT_ID)?.textContent ?? undefined;

/** Identifies a snapshot by its length and settings, so that a reload notices if the file was replaced. */
const PAGE = SNAPSHOT && `${SNAPSHOT.length} ${SNAPSHOT.split('\n"objects":', 1)[0]}`;

export function readHistoryEntry(): (HistoryEntry & { work: SavedWork }) | undefined {
  const state: (HistoryEntry & { page?: string }) | null = history.state;
  if (typeof state?.text !== 'string' || state.page !== PAGE) return undefined;
  try {
    return { ...state, work: readSavedWork(state.text) };
  } catch (error) {
    if (error instanceof WorkspaceError) return undefined;
    throw error;
  }
}

/** The id of the workspace in the tab's current history entry. Undefined if the entry has none yet. */
let owner: number | undefined;

/** Call after Back or Forward, so that the workspace shown next takes over that entry. */
export function leaveHistoryEntry(): void {
  owner = undefined;
}

/**
 * Each workspace gets its own history entry, so that Back returns to the previous one. The fragment is removed, since
 * the address would otherwise look like a link to the edited work.
 */
export function writeHistoryEntry(id: number, state: HistoryEntry, isWorthKeeping: (id: number) => boolean): void {
  const write = owner !== undefined && owner !== id && isWorthKeeping(owner) ? 'pushState' : 'replaceState';
  try {
    history[write]({ ...state, page: PAGE }, '', location.href.split('#')[0]);
    owner = id;
  } catch {
    // Browsers limit how often this may be called. Local storage has the same text.
  }
}
