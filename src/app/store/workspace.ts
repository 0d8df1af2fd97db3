import { temporal } from 'zundo';
import { create, useStore } from 'zustand';
import type { Settings } from '../../core/engine/types';
import type { SourceFile } from '../../worker/workerEngine';

export type { SourceFile };

export interface Source {
  /** Changes with the content. */
  id: string;
  name: string;
  files: readonly SourceFile[];
}

/** What the user has made, and all that undo covers. */
export interface Workspace {
  sources: readonly Source[];
  settings: Settings;
}

export const useWorkspace = create<Workspace>()(
  temporal((): Workspace => ({ sources: [], settings: { assumed: {} } }), { limit: 200 }),
);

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

export function useHistory(): { canUndo: boolean; canRedo: boolean } {
  return {
    canUndo: useStore(useWorkspace.temporal, ({ pastStates }) => pastStates.length > 0),
    canRedo: useStore(useWorkspace.temporal, ({ futureStates }) => futureStates.length > 0),
  };
}
