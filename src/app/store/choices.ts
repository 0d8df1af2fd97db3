import { useMemo } from 'react';
import { type OrderFile, sameRules } from '../../core/order/kindOrder';
import { PRESET_NAMES } from '../../core/order/presetNames';
import { PRESETS } from '../../core/order/presets';
import { type Resolved, resolve } from '../../core/workspace/settings';
import type { Settings } from '../../view/types';
import { useHostPresets } from './hostPresets';
import { resolvedNow, settingsOfWholeOrder, useResolved } from './order';
import { type SavedPreset, useSavedPresets } from './savedPresets';
import { notify, useSession } from './session';
import { changeSettings, undo } from './workspace';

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
  /** The choice whose rules are in force, unchanged. */
  current: OrderChoice | undefined;
  /** The lanes of `current` are in force too, so choosing it again would change nothing. */
  isWhole: boolean;
  /** The choice that the current rules started from. */
  base: OrderChoice | undefined;
  editedLabel: string;
  /** Switches to a choice, and offers an undo if that replaces edited rules. */
  choose(settings: OrderChoice['settings']): void;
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
    settings: settingsOfWholeOrder(file),
  };
}

function choicesOf(hosted: readonly (OrderFile & { name: string })[], saved: readonly SavedPreset[]): OrderChoice[] {
  return [
    ...hosted.map((file) => choiceOf(file, 'site', 'From this site')),
    ...BUILT_IN,
    ...saved.map(({ name, order, lanes }) => choiceOf({ ...order, name, lanes }, 'saved', 'Your presets')),
  ];
}

function placeAmong(
  choices: OrderChoice[],
  { preset, order }: Resolved,
): Pick<OrderChoices, 'current' | 'base' | 'editedLabel'> {
  const sameNamed = choices.filter(({ file }) => file.name === order.name);
  const current = sameNamed.findLast(({ file }) => sameRules({ tieBreak: PRESETS[preset].tieBreak, ...file }, order));
  const base = current ?? (order.name ? sameNamed.at(-1) : sameNamed.find(({ value }) => value === preset));
  return { current, base, editedLabel: base ? `${base.label}, edited` : (order.name ?? '') };
}

/** What the menu of orders shows. */
export function orderLabelNow(): string {
  const choices = choicesOf(useHostPresets.getState().presets, useSavedPresets.getState().presets);
  const { current, editedLabel } = placeAmong(choices, resolvedNow());
  return current?.label ?? editedLabel;
}

/** The built-in presets, the host's and the user's. */
export function useOrderChoices(): OrderChoices {
  const resolved = useResolved();
  const isApp = useSession(({ view }) => view?.isApp ?? false);
  const hosted = useHostPresets(({ presets }) => presets);
  const saved = useSavedPresets(({ presets }) => presets);
  const choices = useMemo(() => choicesOf(hosted, saved), [hosted, saved]);
  const { current, base, editedLabel } = placeAmong(choices, resolved);
  const isWhole =
    current !== undefined && resolve({ assumed: {}, ...current.settings }, isApp).lanes === resolved.lanes;
  const choose = (settings: OrderChoice['settings']): void => {
    changeSettings(settings);
    if (!current)
      notify({
        tone: 'info',
        lines: [['That replaced your edited rules.']],
        actions: [{ label: 'Bring them back', run: undo }],
      });
  };
  return { choices, current, isWhole, base, editedLabel, choose };
}
