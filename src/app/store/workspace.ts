import { temporal } from 'zundo';
import { create, useStore } from 'zustand';
import type { Settings } from '../../view/types';
import type { BlobFile } from '../../worker/workerEngine';

export type { BlobFile };

export interface LoadedInput {
  /** Changes with the content. */
  id: string;
  name: string;
  files: readonly BlobFile[];
  /** Pasted or edited, so that no file has this text. */
  isOnlyHere?: true;
  /** Its one file is a workspace, which holds cut-down objects. */
  isCutDown?: true;
}

/** What the user has made, and all that undo covers. */
export interface Workspace {
  /** Changes when other work is opened. */
  id: number;
  inputs: readonly LoadedInput[];
  settings: Settings;
}

export const BLANK: Workspace = { id: 0, inputs: [], settings: { assumed: {} } };

export const useWorkspace = create<Workspace>()(temporal((): Workspace => BLANK, { limit: 200 }));

/** One undo step. */
export function changeSettings(changes: Partial<Settings>): void {
  useWorkspace.setState(({ settings }) => ({ settings: { ...settings, ...changes } }));
}

export function undo(): void {
  useWorkspace.temporal.getState().undo();
}

export function redo(): void {
  useWorkspace.temporal.getState().redo();
}

export function forgetHistory(): void {
  useWorkspace.temporal.getState().clear();
}

export function withoutUndo(change: () => void): void {
  const { pause, resume } = useWorkspace.temporal.getState();
  pause();
  change();
  resume();
}

export function useHistory(): { canUndo: boolean; canRedo: boolean } {
  return {
    canUndo: useStore(useWorkspace.temporal, ({ pastStates }) => pastStates.length > 0),
    canRedo: useStore(useWorkspace.temporal, ({ futureStates }) => futureStates.length > 0),
  };
}
