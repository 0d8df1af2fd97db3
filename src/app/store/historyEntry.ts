// A tab's history entry outlasts a reload, whatever other tabs do, and even where storage is blocked.
import { WorkspaceError } from '../../core/workspace/document';
import { readSavedWork, type SavedWork } from '../../core/workspace/savedWork';
import { SNAPSHOT_ID } from '../../core/workspace/snapshot';

interface HistoryEntry {
  key: string;
  /** As in local storage, and versioned by that. */
  text: string;
  /** It is saved work that has not been edited here. */
  isCopy: boolean;
  /** A link's fragment or `snapshot`, if its objects can be read from there again. */
  origin: string | undefined;
}

/** The workspace in this page, if it is a snapshot. */
export const SNAPSHOT = document.getElementById(SNAPSHOT_ID)?.textContent ?? undefined;

/** A snapshot's length and settings, so that a reload notices a file that was made again. */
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

/** The id of the workspace that the tab's current entry holds. Undefined while that is still open. */
let owner: number | undefined;

/** The browser has gone to another entry, which is for whatever is shown next. */
export function leaveHistoryEntry(): void {
  owner = undefined;
}

/**
 * An entry holds one workspace for good, so another gets an entry of its own and Back returns to the first.
 * The fragment goes: once the work is edited, the address would still pass for a link to it.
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
