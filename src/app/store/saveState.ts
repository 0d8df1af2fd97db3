// What is known about each workspace that a tab has open. Nothing here touches the browser.
import { type Storable, writeSettings } from '../../core/workspace/document';
import type { Settings } from '../../view/types';
import { namesOn } from './awaited';
import { BLANK, type LoadedInput, type Workspace } from './workspace';

/**
 * - `copy`: blank, or opened from saved work, and not changed since. It needs no entry of its own in local storage.
 * - `received`: somebody else's, and not edited since. If it cannot be stored, its link or file still has it.
 * - `saved`: local storage has it, or is about to.
 * - `unsaved`: it has edits that local storage refused.
 */
export type SaveState = 'copy' | 'received' | 'saved' | 'unsaved';

export type SaveEvent = 'edited' | 'objectsChanged' | 'adopted' | 'stored' | 'refused';

/** An event that a state does not list leaves the state unchanged. */
const TRANSITIONS: Record<SaveState, Partial<Record<SaveEvent, SaveState>>> = {
  copy: { edited: 'saved', objectsChanged: 'saved', adopted: 'saved' },
  received: { edited: 'saved', adopted: 'saved' },
  saved: { refused: 'unsaved' },
  unsaved: { stored: 'saved' },
};

export const stateAfter = (state: SaveState, event: SaveEvent): SaveState => TRANSITIONS[state][event] ?? state;

/** What a saved entry holds, in a form that can be compared. */
interface Content {
  settings: string;
  objectsKey: string | undefined;
}

/** A cut-down copy of the objects in IndexedDB, and what it was made from. */
export interface KeptObjects {
  key: string;
  inputs: readonly LoadedInput[];
  variables: Settings['variables'];
  isStored: boolean;
}

export interface OpenWorkspace {
  /** The workspace as it was last seen. */
  workspace: Workspace;
  state: SaveState;
  /** The key of its entry in local storage. */
  key: string;
  /** What this tab last wrote under the key. Anything else there is another tab's work. */
  written?: string;
  /** The content when the workspace was opened. */
  opened?: Content;
  /** The names of the source's inputs that it last had. */
  inputNames: string[];
  /** The workspace counts as somebody else's, edited or not, until the user keeps it. */
  isShared?: true;
  /** The link or snapshot that has the objects. `inputs` is absent while that is being read again. */
  origin?: { address: string; inputs?: readonly LoadedInput[] };
  kept?: KeptObjects;
  /** The tried fixes, held until the objects are loaded again. */
  pendingFixes?: Storable['tried'];
}

const textOf = (settings: Storable): string => JSON.stringify(writeSettings(settings));

/** Undefined once the inputs or a template's values have changed. */
export function keptObjectsOf({ kept, workspace: { inputs, settings } }: OpenWorkspace): KeptObjects | undefined {
  return kept?.inputs === inputs && kept.variables === settings.variables ? kept : undefined;
}

/** The link or snapshot that the objects came from. Undefined once all of its inputs are removed. */
export function originOf({ origin, workspace }: OpenWorkspace): string | undefined {
  return origin && (origin.inputs?.some((one) => workspace.inputs.includes(one)) ?? true) ? origin.address : undefined;
}

/** Tried fixes and the moment depend on the objects, so they are stored only if the objects can be loaded again. */
export function settingsToStore(open: OpenWorkspace): Storable {
  const { settings } = open.workspace;
  const hasObjects = keptObjectsOf(open) || originOf(open);
  return hasObjects
    ? { ...settings, tried: settings.tried ?? open.pendingFixes }
    : { ...settings, tried: undefined, moment: undefined };
}

/** Updates the record with the current workspace, and the save state that follows from it. */
export function caughtUp(before: OpenWorkspace, workspace: Workspace): OpenWorkspace {
  const open = { ...before, workspace };
  const now = { settings: textOf(settingsToStore(open)), objectsKey: keptObjectsOf(open)?.key };
  const { opened = now } = open;
  if (now.settings !== opened.settings) open.state = stateAfter(open.state, 'edited');
  if (now.objectsKey !== opened.objectsKey) open.state = stateAfter(open.state, 'objectsChanged');
  const sources = namesOn('source', [...workspace.inputs, ...workspace.awaited]);
  if (sources.length > 0) open.inputNames = sources;
  return { ...open, opened };
}

/** Whether nothing has been loaded or chosen in it. */
export function isUntouched({ state, workspace, opened }: OpenWorkspace): boolean {
  const wasBlank = opened?.settings === textOf(BLANK.settings) && !opened.objectsKey;
  return state === 'copy' && wasBlank && workspace.inputs.length === 0;
}

/** Whether closing the tab would lose something that is nowhere else. */
export function isAtRisk(open: OpenWorkspace): boolean {
  const { inputs, settings } = open.workspace;
  const hasOwnText = inputs.some(({ isOnlyHere }) => isOnlyHere) || Object.keys(settings.variables ?? {}).length > 0;
  return open.state === 'unsaved' || (hasOwnText && !keptObjectsOf(open)?.isStored);
}
