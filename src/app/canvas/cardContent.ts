// What a card says. The canvas and a picture of it only draw this.

import { formatWeight } from '../../core/order/kindOrder';
import { counted, formatNumber } from '../../core/util/prose';
import type { CardView } from '../../view/types';

/** A part that is undefined is not on the card. */
export interface CardContent {
  /** The kind, or on the card for the rest of a stack, how many that is. */
  title: string;
  /** Of its first few objects. One that recurs in several namespaces is given once. */
  names: string[];
  steps: string | undefined;
  /** How many of its objects the mutators change. Empty if they change all. */
  changed: string | undefined;
  /** Why it is left out, or else its worst finding, or else what sets it apart. */
  note: string | undefined;
  /** Short words on its bottom edge, before the weight. The narrowest card has room for two. */
  tags: { text: string; meaning: string }[];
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

function tagsOf({ kept, count }: CardView): CardContent['tags'] {
  const text = kept < count ? `${formatNumber(kept)} kept` : 'kept';
  return kept > 0 ? [{ text, meaning: 'Copied to the target, and kept in the source' }] : [];
}

export function contentOf(card: CardView): CardContent {
  const { type, kind, count, changed, exclusion, finding } = card;
  return {
    title: type === 'more' ? counted(count, 'more object') : kind,
    names: count > 1 ? [...new Set(card.names.split(', '))] : [card.names],
    steps: stepsOf(card),
    changed: changed === 0 ? undefined : changed < count ? formatNumber(changed) : '',
    note: exclusion?.label ?? finding?.label ?? card.qualifier,
    tags: tagsOf(card),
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
