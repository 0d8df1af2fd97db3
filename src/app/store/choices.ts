import { useMemo } from 'react';
import { type OrderFile, sameRules } from '../../core/order/kindOrder';
import { PRESET_NAMES } from '../../core/order/presetNames';
import { PRESETS } from '../../core/order/presets';
import type { Settings } from '../../view/types';
import { useHostPresets } from './hostPresets';
import { settingsOfPreset, useResolved } from './order';
import { useSavedPresets } from './savedPresets';

/** An order that can be picked from a list. */
export interface OrderChoice {
  value: string;
  label: string;
  section: string;
  file: OrderFile;
  settings: Pick<Settings, 'preset' | 'order' | 'lanes'>;
}

interface OrderChoices {
  choices: OrderChoice[];
  /** The one that is in force, unchanged. */
  current: OrderChoice | undefined;
  /** The one that the rules in force started from. */
  base: OrderChoice | undefined;
  editedLabel: string;
}

const BUILT_IN = PRESET_NAMES.map(
  (name): OrderChoice => ({
    value: name,
    label: PRESETS[name].title,
    section: 'Built in',
    file: PRESETS[name],
    settings: { preset: name, order: undefined, lanes: undefined },
  }),
);

function choiceOf(file: OrderFile & { name: string }, prefix: string, section: string): OrderChoice {
  return {
    value: `${prefix}:${file.name}`,
    label: file.title ?? file.name,
    section,
    file,
    settings: settingsOfPreset(file),
  };
}

/** The built-in presets, the host's and the user's. */
export function useOrderChoices(): OrderChoices {
  const { preset, order } = useResolved();
  const hosted = useHostPresets(({ presets }) => presets);
  const saved = useSavedPresets(({ presets }) => presets);
  const choices = useMemo(
    () => [
      ...hosted.map((file) => choiceOf(file, 'site', 'From this site')),
      ...BUILT_IN,
      ...saved.map(({ name, order, lanes }) => choiceOf({ ...order, name, lanes }, 'saved', 'Your presets')),
    ],
    [hosted, saved],
  );
  const namesakes = choices.filter(({ file }) => file.name === order.name);
  const current = namesakes.findLast(({ file }) => sameRules({ tieBreak: PRESETS[preset].tieBreak, ...file }, order));
  const base = current ?? (order.name ? namesakes.at(-1) : namesakes.find(({ value }) => value === preset));
  return { choices, current, base, editedLabel: base ? `${base.label}, edited` : (order.name ?? '') };
}
