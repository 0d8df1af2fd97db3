// The text and marks of a card, shared by the canvas and the pictures.

import { formatWeight } from '../../core/order/kindOrder';
import { counted, formatNumber } from '../../core/util/prose';
import type { CardView, Place } from '../../view/types';
import { countsOf, describePlaces } from '../store/places';

/** A part that is undefined is not on the card. */
export interface CardContent {
  /** The kind, or on the card for the rest of a stack, the count. */
  title: string;
  /** The names of the first few objects, without repeats. */
  names: string[];
  steps: string | undefined;
  /** How many of its objects the mutators change. */
  changed: string | undefined;
  /** Why the card is excluded, or else its worst finding, or else its qualifier. */
  note: string | undefined;
  /** Short words on its top edge. */
  tags: { text: string; meaning: string; place?: Place }[];
  /** Undefined unless a rule gives the card a weight. */
  weight: string | undefined;
  /** The card is excluded by mistake, or has an error or a warning. */
  alarm: 'error' | 'warning' | undefined;
  /** The card is excluded on purpose. */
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

/** Names the place that is furthest along in the move. A card that is where it should be gets no tag. */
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
