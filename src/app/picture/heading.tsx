import { CircleCheck, CircleHelp, FlaskConical, ListFilter } from 'lucide-react';
import { counted, formatNumber, listed, plainText } from '../../core/util/prose';
import type { PlanView, ProblemTexts, Wiring } from '../../view/types';
import { SeverityIcon } from '../ui/Severity';
import type { Palette } from './palette';
import { type Drawn, type LabelLook, label, row, rows } from './shapes';

/** A plan, and what the screen says about it beyond the view. */
export interface PictureContent {
  view: PlanView;
  orderName: string;
  /** The names of each cluster's inputs. */
  sides: { source: string; target: string };
  wiring: Wiring;
  problems: ProblemTexts;
}

export interface Line {
  piece: Drawn;
  height: number;
}

function verdictLook(status: PlanView['verdict']['status'], palette: Palette): LabelLook {
  const font = { size: 14, isBold: true };
  if (status === 'clear') return { ...font, colour: palette.good, icon: (size) => <CircleCheck size={size} /> };
  if (status === 'unknown') return { ...font, colour: palette.text, icon: (size) => <CircleHelp size={size} /> };
  return { ...font, colour: palette[status], icon: (size) => <SeverityIcon severity={status} size={size} /> };
}

function outcomeOf({ view }: PictureContent, palette: Palette, room: number): (Drawn | false)[] {
  const { totals, wording, verdict, mutation, isPredicted } = view;
  const plain = { size: 14, colour: palette.text };
  const mutated = mutation?.isPending === false ? mutation : undefined;
  return [
    label(`${formatNumber(totals.planned - totals.hooks)} ${wording.verb}`, { ...plain, isBold: true }),
    totals.hooks > 0 && label(`${formatNumber(totals.hooks)} run`, plain),
    isPredicted &&
      label('predicted', { ...plain, size: 12, pill: { fill: palette.well, height: 20, radius: 6, padding: 7 } }),
    totals.kept > 0 && label(`${formatNumber(totals.kept)} kept in source`, plain),
    totals.excluded > 0 && label(`${formatNumber(totals.excluded)} ${wording.excludedLane.toLowerCase()}`, plain),
    !!mutated?.changed && label(`${formatNumber(mutated.changed)} mutated`, plain),
    label(verdict.summary, verdictLook(verdict.status, palette), room),
    !!mutated?.failure && label('A mutator failed.', verdictLook('error', palette)),
    view.triedFixes > 0 &&
      label(`Assumes ${counted(view.triedFixes, 'fix', 'fixes')} not yet run.`, {
        ...plain,
        isBold: true,
        colour: palette.accent,
        icon: (size) => <FlaskConical size={size} />,
      }),
  ];
}

/** What is moved, from where and to where. */
function termsOf({ view: { move, namespace, target }, sides }: PictureContent): [name: string, value: string][] {
  const terms = {
    Source: target && sides.source,
    Target: target && sides.target,
    Moment: target && (target.moment === 'after' ? 'After the move' : 'Before or during the move'),
    Namespace: namespace === undefined ? undefined : namespace || 'All namespaces',
    'New namespace': move.landing,
    'Moves only': move.clusters && plainText(listed(move.clusters, 5)),
  };
  return Object.entries(terms).flatMap(([name, value]) => (value ? [[name, value]] : []));
}

/** The order's name, the verdict, and what the plan was made with and narrowed to. */
export function headingOf(subject: PictureContent, palette: Palette, room: number): Line[] {
  const { lanes, strategies, wording, filter } = subject.view;
  const setting = (name: string, value: string, size: number, most: number): Drawn =>
    row(
      [label(name, { size, colour: palette.muted }), label(value, { size, isBold: true, colour: palette.text }, most)],
      Math.round(size / 3),
    );
  const small = { size: 12, colour: palette.muted };
  const filtered = { ...small, isBold: true, colour: palette.accent };
  const context = [
    setting('Grouped by', strategies.find(({ name }) => name === lanes)?.title ?? lanes, 12, room / 2),
    ...termsOf(subject).map(([name, value]) => setting(name, value, 12, room / 2)),
    filter &&
      row(
        [
          label(`Only Cluster ${filter.name}`, { ...filtered, icon: (size) => <ListFilter size={size} /> }, room / 2),
          label(`${counted(filter.shown, 'object')} shown, ${formatNumber(filter.hidden)} hidden`, small),
        ],
        6,
      ),
    label(wording.caveat, small, room),
  ];
  return [
    {
      piece: setting(subject.view.deletes ? 'Order of deleting:' : 'Order:', subject.orderName, 20, room - 80),
      height: 30,
    },
    ...rows(outcomeOf(subject, palette, room), 16, room).map((piece) => ({ piece, height: 26 })),
    ...rows(context, 16, room).map((piece) => ({ piece, height: 22 })),
  ];
}
