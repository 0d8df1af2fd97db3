import { temporal } from 'zundo';
import { create, useStore } from 'zustand';
import type { PlanView, Settings } from '../../view/types';
import type { BlobFile } from '../../worker/workerEngine';
import { droppedBetween, type Scoped, withoutStaleSettings } from './scope';

export type { BlobFile };

export interface LoadedInput {
  /** Changes with the content. */
  id: string;
  name: string;
  files: readonly BlobFile[];
  /** Pasted or edited, so that no file has this text. */
  isOnlyHere?: true;
  /** The input's only file is a workspace, which holds cut-down objects. */
  isCutDown?: true;
  /** The input comes from the target cluster. */
  isTarget?: true;
  /** `moveorder ui` read the input from a live cluster. */
  isLive?: true;
}

/** What the user has made, and all that undo covers. */
export interface Workspace extends Scoped {
  /** Changes when other work is opened. */
  id: number;
  inputs: readonly LoadedInput[];
}

export const BLANK: Workspace = {
  id: 0,
  inputs: [],
  awaited: [],
  settings: { assumed: {} },
  chosenFor: [],
  dropped: [],
};

export const useWorkspace = create<Workspace>()(temporal((): Workspace => BLANK, { limit: 200 }));

/** Every edit comes through here, as one undo step, so that stale choices are always dropped. */
export function changeWorkspace(changes: Partial<Pick<Workspace, 'inputs' | 'awaited' | 'settings'>>): void {
  useWorkspace.setState((before) => ({ ...changes, ...withoutStaleSettings(before, { ...before, ...changes }) }));
}

export function changeSettings(changes: Partial<Settings>): void {
  changeWorkspace({ settings: { ...useWorkspace.getState().settings, ...changes } });
}

/** Drops the settings that the engine found stale, within the undo step that made them so. */
export function dropStaleSettings(staleSettings: Partial<Settings>): void {
  const { settings: before, dropped } = useWorkspace.getState();
  const settings = { ...before, ...staleSettings };
  withoutUndo(() => useWorkspace.setState({ settings, dropped: [...dropped, ...droppedBetween(before, settings)] }));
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

/** The inputs that were added after this view was made. */
export function inputsNotIn(view: PlanView | undefined): LoadedInput[] {
  const shown = new Set(view?.inputs.map(({ id }) => id));
  return useWorkspace.getState().inputs.filter(({ id }) => !shown.has(id));
}
