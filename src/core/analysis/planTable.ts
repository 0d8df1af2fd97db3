import { hooksRun } from '../lanes/deleting/base';
import { counted, plainText, printable } from '../util/prose';
import type { Analysis } from './analysis';

const SUBSET_CAVEAT = 'Only moveorder move can take some Clusters and leave the others.';

/** Pads every column but the last. Those listed in `rightAligned` hold numbers. */
function columns(rows: readonly (readonly string[])[], rightAligned: readonly number[] = []): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells) for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, cell.length);
  const padded = (cell: string, at: number): string =>
    rightAligned.includes(at) ? cell.padStart(widths[at] ?? 0) : cell.padEnd(widths[at] ?? 0);
  return cells.map((row) => `  ${row.map(padded).join('  ')}`.trimEnd());
}

export function section(title: string, lines: readonly string[]): string {
  return lines.length > 0 ? `${[title, ...lines].map(printable).join('\n')}\n\n` : '';
}

/** `lastWords` replace the caveat about the tool. */
export function planTable(analysis: Analysis, lastWords?: string): string {
  const { plan, planned, excluded, strategy, target } = analysis;
  const { lanes, move } = plan.assignment;
  const { verb, caveat } = strategy;
  const rows = plan.lanes
    .flat()
    .map((object, at) => [
      String(at + 1),
      String(plan.weightOf(object)),
      object.id,
      ...(target ? [target.isBlind ? 'unknown' : target.placeOf(object)] : []),
      move?.kept.has(object) ? 'kept in source' : '',
    ]);
  const [header = '', ...lines] = columns(
    [['STEP', 'WEIGHT', 'OBJECT', ...(target ? ['PLACE'] : [])], ...rows],
    [0, 1],
  );
  let start = 0;
  const sections = lanes.map(({ name, members }, index) => {
    start += members.length;
    const own = lines.slice(start - members.length, start);
    return section(`${name} (${counted(members.length, 'object')})`, index === 0 ? [header, ...own] : own);
  });
  const reasons = [...excluded.exclusions.values()].map(({ object, reason }) => [object.id, plainText(reason())]);
  const scope = move
    ? ` from ${move.discovery.namespace ? `namespace ${move.discovery.namespace}` : 'all namespaces'}`
    : '';
  const hooks = hooksRun(plan.assignment);
  const run = hooks > 0 ? `, ${counted(hooks, 'hook')} run` : '';
  const left = reasons.length > 0 ? `, ${reasons.length} ${excluded.name.toLowerCase()}` : '';
  return [
    ...sections,
    section(
      'Waves',
      columns(
        (move?.waves ?? []).map((names, at) => [String(at + 1), names.join(', ')]),
        [0],
      ),
    ),
    section(`${excluded.name} (${counted(reasons.length, 'object')})`, columns(reasons)),
    `${printable(`${planned.length - hooks} ${verb}${scope}${run}${left}. ${lastWords ?? (move?.discovery.spared.size ? SUBSET_CAVEAT : caveat)}`)}\n\n`,
  ].join('');
}
