// What a card says. The canvas and a picture of it only draw this.

import { formatWeight } from '../../core/order/kindOrder';
import { counted, formatNumber } from '../../core/util/prose';
import type { CardView, Place } from '../../view/types';
import { countsOf, describePlaces } from '../store/places';

/** A part that is undefined is not on the card. */
export interface CardContent {
  /** The kind, or on the card for the rest of a stack, how many that is. */
  title: string;
  /** Of its first few objects. One that recurs in several namespaces is given once. */
  names: string[];
  steps: string | undefined;
  /** How many of its objects the mutators change. */
  changed: string | undefined;
  /** Why it is left out, or else its worst finding, or else what sets it apart. */
  note: string | undefined;
  /** Short words on its top edge. */
  tags: { text: string; meaning: string; place?: Place }[];
  /** Only where a rule gives it one. */
  weight: string | undefined;
  /** It is left out by mistake, or has a finding that is more than a note. */
  alarm: 'error' | 'warning' | undefined;
  /** It is left out, and that is as it should be. */
  isGreyed: boolean;
}

export const stackSizeOf = (count: number): string => counted(count, 'object');

function stepsOf({ step, lastStep = 0, count }: CardView): string | undefined {
  if (step === undefined) return undefined;
  return count > 1 ? `steps ${formatNumber(step)}–${formatNumber(lastStep)}` : `step ${formatNumber(step)}`;
}

const PLACE_TAGS: Record<Place, string> = {
  source: 'in source',
  both: 'in both',
  target: 'in target',
  missing: 'missing',
};

/** A stack that is in several places names the one that is furthest along. Being where it should be goes without saying. */
function placeTag({ places, usualPlace, count }: CardView): CardContent['tags'] {
  const [place, there = 0] = countsOf(places).at(-1) ?? [];
  const text = place && `${there < count ? `${formatNumber(there)} ` : ''}${PLACE_TAGS[place]}`;
  return text && !(place === usualPlace && there === count) ? [{ text, meaning: describePlaces(places), place }] : [];
}

function keptTag({ kept, count }: CardView): CardContent['tags'] {
  const text = kept < count ? `${formatNumber(kept)} kept` : 'kept';
  return kept > 0 ? [{ text, meaning: 'Copied to the target, and kept in the source' }] : [];
}

export function contentOf(card: CardView): CardContent {
  const { type, kind, count, changed, exclusion, finding } = card;
  return {
    title: type === 'more' ? counted(count, 'more object') : kind,
    names: count > 1 ? [...new Set(card.names.split(', '))] : [card.names],
    steps: stepsOf(card),
    changed: changed === 0 ? undefined : `${changed < count ? `${formatNumber(changed)} ` : ''}mutated`,
    note: exclusion?.label ?? finding?.label ?? card.qualifier,
    tags: [...placeTag(card), ...keptTag(card)],
    weight: exclusion || card.weight === 0 ? undefined : `weight ${formatWeight(card.weight)}`,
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
    exclusion ? exclusion.label : `${stepsOf(card)?.replace('steps', 'step')}, weight ${formatWeight(weight)}`,
    ...(describePlaces(card.places) ? [describePlaces(card.places)] : []),
    ...(kept > 0 ? ['kept in the source'] : []),
    ...(changed > 0 ? ['changed by mutators'] : []),
    ...(finding ? [`${finding.severity}: ${finding.label}`] : []),
  ].join(', ');
}
