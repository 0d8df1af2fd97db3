import type { PlanView } from '../../view/types';
import { changedBadge, countBadge, stepBadge, weightBadge } from './badges';
import { EDGE_SEVERITIES, Edge } from './edges';
import type { Palette } from './palette';
import { label, type Piece, row, rows } from './shapes';

/** Explains the marks that the picture has, since its reader may never have seen the app. */
export function legendOf({ swimlanes, findingEdges }: PlanView, palette: Palette, room: number): Piece[] {
  const cards = swimlanes.flatMap((lane) => lane.cards);
  const entry = (mark: Piece, meaning: string): Piece =>
    row([mark, label(meaning, { size: 11, colour: palette.muted })], 5);
  const stack = cards.find(({ type }) => type === 'stack');
  const weighted = cards.find(({ weight }) => weight !== 0);
  const arrows = EDGE_SEVERITIES.filter((severity) => findingEdges.some(({ type }) => type === severity)).map(
    (severity) => entry({ width: 24, shape: <Edge path="M0,0H24" severity={severity} palette={palette} /> }, severity),
  );
  const entries = [
    cards.some(({ step }) => step !== undefined) && entry(stepBadge('1', palette), 'step'),
    weighted && entry(weightBadge(weighted.weight, palette), 'weight, lower goes first'),
    stack && entry(countBadge(stack.count, palette), 'objects in a stack'),
    cards.some(({ changed }) => changed > 0) && entry(changedBadge('', palette), 'changed by mutators'),
    ...arrows.reverse(),
  ];
  return rows(entries, 18, room);
}
