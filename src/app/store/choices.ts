import { useMemo } from 'react';
import { sameRules } from '../../core/order/kindOrder';
import { orderOfPreset, PRESET_NAMES, PRESETS } from '../../core/order/presets';
import type { Settings } from '../../view/types';
import { useResolved } from './order';
import { useSavedPresets } from './savedPresets';

/** An order that can be picked from a list. */
export interface OrderChoice {
  value: string;
  label: string;
  section: string;
  settings: Pick<Settings, 'preset' | 'order' | 'lanes'>;
}

/** The built-in presets and the user's, and which of them is in force, unchanged. */
export function useOrderChoices(): { choices: OrderChoice[]; current: OrderChoice | undefined; editedLabel: string } {
  const { preset, order } = useResolved();
  const saved = useSavedPresets(({ presets }) => presets);
  const choices = useMemo(
    (): OrderChoice[] => [
      ...PRESET_NAMES.map((name) => ({
        value: name,
        label: PRESETS[name].title,
        section: 'Built in',
        settings: { preset: name, order: undefined, lanes: undefined },
      })),
      ...saved.map(({ name, order, lanes }) => ({
        value: `saved:${name}`,
        label: name,
        section: 'Your presets',
        settings: { order: { ...order, name }, lanes },
      })),
    ],
    [saved],
  );
  const base = saved.find(({ name }) => name === order.name);
  const isUnchanged = sameRules(order, base?.order ?? orderOfPreset(preset));
  const current = choices.find(({ value }) => isUnchanged && value === (base ? `saved:${base.name}` : preset));
  const editedLabel = base || !order.name ? `${base?.name ?? PRESETS[preset].title}, edited` : order.name;
  return { choices, current, editedLabel };
}
