import { create } from 'zustand';
import { sameRules } from '../../core/order/kindOrder';
import {
  parseSavedPresets,
  type SavedPreset,
  type SavedPresets,
  writeSavedPresets,
} from '../../core/workspace/savedPresets';
import { settingsOfWholeOrder } from './order';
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

/** Undo does not cover the browser's storage, so a removed preset is held for as long as the page is open. */
export interface LostPreset {
  id: number;
  preset: SavedPreset;
  how: 'Deleted' | 'Overwrote';
}

let lastId = 0;

export const useSavedPresets = create(() => ({ ...currentState(), lost: [] as readonly LostPreset[] }));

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

const isSame = (a: SavedPreset, b: SavedPreset): boolean => a.lanes === b.lanes && sameRules(a.order, b.order);

/** Takes out the preset of that name, if there is one, and puts the successor in its place. */
function replace(name: string, successor?: SavedPreset): string | undefined {
  let preset: SavedPreset | undefined;
  const fault = change((presets) => {
    const at = presets.findIndex((one) => one.name === name);
    preset = presets[at];
    return presets.toSpliced(preset ? at : presets.length, 1, ...(successor ? [successor] : []));
  });
  if (fault || !preset || (successor && isSame(preset, successor))) return fault;
  const latest: LostPreset = { id: ++lastId, preset, how: successor ? 'Overwrote' : 'Deleted' };
  useSavedPresets.setState(({ lost }) => ({ lost: [...lost, latest] }));
  return undefined;
}

export const savePreset = (preset: SavedPreset): string | undefined => replace(preset.name, preset);
export const deletePreset = (name: string): string | undefined => replace(name);

export function bringBack({ id, preset }: LostPreset): string | undefined {
  const fault = savePreset(preset);
  if (!fault) useSavedPresets.setState(({ lost }) => ({ lost: lost.filter((one) => one.id !== id) }));
  return fault;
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

export function chooseSavedPreset({ name, order, lanes }: SavedPreset): void {
  changeSettings(settingsOfWholeOrder({ ...order, name, lanes }));
}
