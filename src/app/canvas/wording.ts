// What cards and lanes say, on the canvas and in a picture of it.

import { counted, formatNumber } from '../../core/util/prose';
import type { CardView, LaneView } from '../../view/types';

/** Generated names differ at the end, so that much of a name is never cut. */
const NAME_TAIL = 6;

/** The part of the names that may be shortened, and the part that may not. */
export function splitNames({ names, count }: CardView): [head: string, tail: string] {
  const letters = [...names];
  const cut = count === 1 ? Math.max(0, letters.length - NAME_TAIL) : letters.length;
  return [letters.slice(0, cut).join(''), letters.slice(cut).join('')];
}

export function stepsOf({ step, lastStep = 0, count }: CardView): string | undefined {
  return step === undefined
    ? undefined
    : count > 1
      ? `${formatNumber(step)}–${formatNumber(lastStep)}`
      : formatNumber(step);
}

/** Why it is left out, or else its worst finding, or else what sets it apart. */
export function noteOf({ exclusion, finding, qualifier }: CardView): string | undefined {
  return exclusion?.label ?? finding?.label ?? qualifier;
}

export function keptOf({ kept, count }: CardView): string {
  return kept < count ? `${formatNumber(kept)} kept` : 'kept';
}

export function countsOf({ count, hidden }: LaneView): string[] {
  return [counted(count - hidden, 'object'), ...(hidden > 0 ? [`${formatNumber(hidden)} hidden`] : [])];
}
