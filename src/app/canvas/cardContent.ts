// What a card says. The canvas and a picture of it only draw this.

import { formatWeight } from '../../core/order/kindOrder';
import { counted, formatNumber } from '../../core/util/prose';
import type { CardView } from '../../view/types';

/** Generated names differ at the end, so that much of a name is never cut. */
const NAME_TAIL = 6;

/** A part that is undefined is not on the card. */
export interface CardContent {
  /** The kind, or on the card for the rest of a stack, how many that is. */
  title: string;
  /** The part of the names that may be shortened, and the part that may not. */
  names: [head: string, tail: string];
  steps: string | undefined;
  /** How many of its objects the mutators change. Empty if they change all. */
  changed: string | undefined;
  /** Why it is left out, or else its worst finding, or else what sets it apart. */
  note: string | undefined;
  kept: string | undefined;
  weight: number | undefined;
  /** It is left out by mistake, or has a finding that is more than a note. */
  alarm: 'error' | 'warning' | undefined;
  /** It is left out, and that is as it should be. */
  isGreyed: boolean;
}

export const stackSizeOf = (count: number): string => `×${formatNumber(count)}`;

function stepsOf({ step, lastStep = 0, count }: CardView): string | undefined {
  if (step === undefined) return undefined;
  return count > 1 ? `${formatNumber(step)}–${formatNumber(lastStep)}` : formatNumber(step);
}

export function contentOf(card: CardView): CardContent {
  const { type, kind, count, changed, kept, exclusion, finding } = card;
  const letters = [...card.names];
  const cut = count === 1 ? Math.max(0, letters.length - NAME_TAIL) : letters.length;
  return {
    title: type === 'more' ? counted(count, 'more object') : kind,
    names: [letters.slice(0, cut).join(''), letters.slice(cut).join('')],
    steps: stepsOf(card),
    changed: changed === 0 ? undefined : changed < count ? formatNumber(changed) : '',
    note: exclusion?.label ?? finding?.label ?? card.qualifier,
    kept: kept === 0 ? undefined : kept < count ? `${formatNumber(kept)} kept` : 'kept',
    weight: exclusion ? undefined : card.weight,
    alarm: exclusion?.unexpected ? 'error' : finding?.severity === 'note' ? undefined : finding?.severity,
    isGreyed: exclusion !== undefined && !exclusion.unexpected,
  };
}

/** The whole card in words, for a screen reader. */
export function describeCard(card: CardView, laneName: string): string {
  const { kind, names, count, weight, exclusion, kept, changed, type, finding } = card;
  return [
    count > 1 || type === 'more' ? `${kind}, ${type === 'more' ? 'rest' : 'stack'} of ${count}` : `${kind} ${names}`,
    laneName,
    exclusion ? exclusion.label : `step ${stepsOf(card)}, weight ${formatWeight(weight)}`,
    ...(kept > 0 ? ['kept in the source'] : []),
    ...(changed > 0 ? ['changed by mutators'] : []),
    ...(finding ? [`${finding.severity}: ${finding.label}`] : []),
  ].join(', ');
}
