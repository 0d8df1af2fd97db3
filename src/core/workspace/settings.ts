import type { TriedFix } from '../findings/change';
import type { LaneOptions, StrategyName } from '../lanes/options';
import type { MutatorStep } from '../mutate/step';
import type { FullOrder, KindOrder } from '../order/kindOrder';
import { orderOfPreset, PRESETS, type PresetName } from '../order/presets';
import type { References } from '../providers/format';

/** The user's choices. Whatever is absent follows the input. */
export interface Settings extends LaneOptions {
  preset?: PresetName;
  /** Replaces the preset's lists, and its tie-break if it names one. */
  order?: KindOrder;
  lanes?: StrategyName;
  /** Values for a template's placeholders. */
  variables?: Readonly<Record<string, string>>;
  /** What the user has taught about kinds. A later file counts for more. */
  references?: readonly References[];
  tried?: readonly TriedFix[];
  mutators?: readonly MutatorStep[];
}

export interface Resolved {
  preset: PresetName;
  order: FullOrder;
  lanes: StrategyName;
}

/** `isApp` says that the input has objects, but nothing that clusterctl would move. */
export function resolve(settings: Settings, isApp: boolean): Resolved {
  const preset = settings.preset ?? (isApp ? 'flux' : 'clusterctl');
  const order = settings.order ?? orderOfPreset(preset);
  return {
    preset,
    order: { ...order, tieBreak: order.tieBreak ?? PRESETS[preset].tieBreak },
    lanes: settings.lanes ?? (isApp && !settings.preset ? 'references' : PRESETS[preset].lanes),
  };
}
