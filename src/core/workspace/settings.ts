import type { TriedFix } from '../findings/change';
import type { LaneOptions, StrategyName } from '../lanes/options';
import type { MutatorStep } from '../mutate/step';
import { rulesFor } from '../order/deletion';
import type { FullOrder, OrderFile } from '../order/kindOrder';
import type { PresetName } from '../order/presetNames';
import { orderOfPreset, PRESETS } from '../order/presets';
import type { References } from '../providers/format';
import type { OwnFiles } from '../target/description';

/** The user's choices. Whatever is absent follows the input. */
export interface Settings extends LaneOptions {
  preset?: PresetName;
  /** Replaces the preset's lists, and its tie-break if it names one. */
  order?: Omit<OrderFile, 'lanes'>;
  lanes?: StrategyName;
  /** Values for a template's placeholders. */
  variables?: Readonly<Record<string, string>>;
  /** The user's References files. A later file wins. */
  references?: readonly References[];
  tried?: readonly TriedFix[];
  mutators?: readonly MutatorStep[];
  /** These two come from a command line, and are never stored. */
  toNamespace?: string;
  own?: OwnFiles;
  /** Set where the source is from before the move, and the target from after it. */
  moment?: 'after';
  /** The page has just seen that move end. It is never stored. */
  isSettling?: true;
  /** The inputs that belong to the work and are not loaded. They keep the verdict open. */
  awaited?: readonly NamedInput[];
  /** Set when shared work gives another verdict here than its sender saw. */
  sendersVerdict?: SendersVerdict;
}

export interface NamedInput {
  name: string;
  isTarget?: true;
}

/** Counts and no words, so that a sender cannot put text on the receiver's screen. */
export interface SendersVerdict {
  errors: number;
  warnings: number;
  hasFailed: boolean;
}

export interface Resolved {
  preset: PresetName;
  /** The rules for both creating and deleting. */
  order: FullOrder;
  /** The rules for the direction that is planned. */
  rules: FullOrder;
  lanes: StrategyName;
}

/** `isApp` says that the input has objects, but nothing that clusterctl would move. */
export function resolve(settings: Settings, isApp: boolean): Resolved {
  const preset = settings.preset ?? (isApp ? 'flux' : 'clusterctl');
  const given = settings.order ?? orderOfPreset(preset);
  const order = { ...given, tieBreak: given.tieBreak ?? PRESETS[preset].tieBreak };
  return {
    preset,
    order,
    rules: rulesFor(order, settings.delete),
    lanes: chosenLanes(settings) ?? (isApp ? 'references' : 'move'),
  };
}

export function settingsOfFile({ lanes, ...order }: OrderFile): Pick<Settings, 'order' | 'lanes'> {
  return { order, lanes };
}

/** Undefined where the input decides. */
export function chosenLanes({ lanes, preset }: Settings): StrategyName | undefined {
  return lanes ?? (preset && PRESETS[preset].lanes);
}

/** The order as a file. Lanes that the input decided are left out, since the next input may need others. */
export function fileOfSettings(settings: Settings, isApp: boolean): FullOrder & OrderFile {
  const lanes = chosenLanes(settings);
  return { ...resolve(settings, isApp).order, ...(lanes && { lanes }) };
}
