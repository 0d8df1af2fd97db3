import { create } from 'zustand';
import {
  parseSavedPresets,
  type SavedPreset,
  type SavedPresets,
  writeSavedPresets,
} from '../../core/workspace/savedPresets';
import { settingsOfPreset } from './order';
import { changeSettings } from './workspace';

export type { SavedPreset };

const KEY = 'moveorder.presets';

function readStored(): SavedPresets | string {
  try {
    return parseSavedPresets(localStorage.getItem(KEY));
  } catch {
    return 'This browser does not let the page store anything.';
  }
}

function currentState(): { presets: readonly SavedPreset[]; fault: string | undefined } {
  const stored = readStored();
  return typeof stored === 'string' ? { presets: [], fault: stored } : { presets: stored.presets, fault: undefined };
}

export const useSavedPresets = create(currentState);

window.addEventListener('storage', () => useSavedPresets.setState(currentState()));

/** Starts from what is stored now, since another tab may have changed it. Returns the reason if it fails. */
function change(edit: (presets: SavedPreset[]) => SavedPreset[] | string): string | undefined {
  const stored = readStored();
  if (typeof stored === 'string') return stored;
  const presets = edit(stored.presets);
  if (typeof presets === 'string') return presets;
  try {
    localStorage.setItem(KEY, writeSavedPresets({ ...stored, presets }));
  } catch {
    return "The browser's storage is full or blocked. Export the order to keep it.";
  }
  useSavedPresets.setState(currentState());
  return undefined;
}

/** Replaces one of the same name. */
export function savePreset(preset: SavedPreset): string | undefined {
  return change((presets) => {
    const at = presets.findIndex(({ name }) => name === preset.name);
    return at < 0 ? [...presets, preset] : presets.with(at, preset);
  });
}

export function renamePreset(from: string, to: string): string | undefined {
  return change((presets) =>
    from !== to && presets.some(({ name }) => name === to)
      ? `There is already a preset named ${to}.`
      : presets.map((preset) => (preset.name === from ? { ...preset, name: to } : preset)),
  );
}

export function duplicatePreset(preset: SavedPreset): string | undefined {
  return change((presets) => {
    let name = `${preset.name} copy`;
    for (let copy = 2; presets.some((other) => other.name === name); copy++) name = `${preset.name} copy ${copy}`;
    return [...presets, { ...preset, name }];
  });
}

export function deletePreset(name: string): string | undefined {
  return change((presets) => presets.filter((preset) => preset.name !== name));
}

export function chooseSavedPreset({ name, order, lanes }: SavedPreset): void {
  changeSettings(settingsOfPreset({ ...order, name, lanes }));
}
