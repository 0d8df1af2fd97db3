// The small labels on a card, which the legend repeats.
import { PenLine } from 'lucide-react';
import { formatWeight } from '../../core/order/kindOrder';
import { formatNumber } from '../../core/util/prose';
import type { CardView } from '../../view/types';
import { noteOf } from '../canvas/wording';
import { SeverityIcon } from '../ui/Severity';
import type { Palette } from './palette';
import { type LabelLook, label, type Piece } from './shapes';

const tab = (colour: string, fill: string): LabelLook => ({
  size: 10,
  colour,
  pill: { fill, height: 14, radius: 7, padding: 5 },
});

const tag = (colour: string, fill: string): LabelLook => ({
  size: 10.5,
  colour,
  pill: { fill, height: 16, radius: 4, padding: 5 },
});

export function alarmOf({ exclusion, finding }: CardView): 'error' | 'warning' | undefined {
  if (exclusion?.unexpected) return 'error';
  return finding?.severity === 'note' ? undefined : finding?.severity;
}

export function stepBadge(steps: string, palette: Palette): Piece {
  return label(steps, tab(palette.muted, palette.well));
}

export function countBadge(count: number, palette: Palette): Piece {
  return label(`×${formatNumber(count)}`, { ...tab(palette.surface, palette.text), isBold: true });
}

export function changedBadge(text: string, palette: Palette): Piece {
  return label(text, { ...tab(palette.accent, palette['accent-wash']), icon: (size) => <PenLine size={size} /> });
}

export function noteBadge(card: CardView, palette: Palette, room: number): Piece | undefined {
  const [note, alarm, { finding }] = [noteOf(card), alarmOf(card), card];
  if (!note) return undefined;
  const look = alarm
    ? { ...tab(palette[alarm], palette[`${alarm}-wash`]), isBold: true }
    : tab(palette.muted, palette.well);
  return label(
    note,
    { ...look, icon: finding && ((size) => <SeverityIcon severity={finding.severity} size={size} />) },
    room,
  );
}

export function keptBadge(text: string, palette: Palette): Piece {
  return label(text, tag(palette.muted, palette.well));
}

export function weightBadge(weight: number, palette: Palette): Piece {
  const look =
    weight === 0 ? tag(palette.muted, 'none') : { ...tag(palette.accent, palette['accent-wash']), isBold: true };
  return label(formatWeight(weight), look);
}
