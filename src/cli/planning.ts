import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  type Analysis,
  CHOICES,
  type Input,
  type KubeObject,
  parseLabelSelector,
  planAndCompare,
  readOrder,
  type Settings,
} from '../core';
import type { Json } from '../core/util/json';
import { shellCommand } from '../core/util/shell';
import { type AssumptionFlags, assumedByFlags, withAssumptionFlags } from './assumptions';
import { EXIT_BAD_INPUT, UsageError } from './exit';
import { readPaths, textAtPath } from './files';
import { type MutatorFlags, mutatorWords } from './mutators';
import { tell } from './output';
import { presetsOption, settingsOfPreset } from './presets';
import { referencesAt, referencesOption } from './references';

export interface PlanFlags extends AssumptionFlags, Pick<MutatorFlags, 'pipeline' | 'toNamespace'> {
  preset?: string;
  presets?: string;
  order?: string;
  references?: string[];
  lanes?: Settings['lanes'];
  namespace?: string;
  cluster?: string[];
  selector?: Json;
  batchSize?: number;
  allNamespaces?: true;
  delete?: true;
}

export const PATHS_HELP = 'files, folders, archives, or - for standard input';

export function outputOption(...others: string[]): Option {
  return new Option('-o, --output <format>', 'what to print').choices(['table', ...others]).default('table');
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const deleteOption = (): Option =>
  new Option('--delete', 'the order of deleting, and what is kept; nothing is deleted');

const clusterOption = (): Option =>
  new Option('--cluster <name>', 'move only this Cluster, and leave the others running; may be repeated').argParser(
    repeated,
  );

export const selectorOption = (): Option =>
  new Option('-l, --selector <labels>', 'move only the Clusters with these labels, such as env=prod')
    .conflicts('cluster')
    .argParser((text) => {
      const selector = parseLabelSelector(text);
      if (!selector)
        throw new InvalidArgumentError('Give a selector as kubectl takes it, such as env=prod,tier!=edge.');
      return selector;
    });

export const batchSizeOption = (): Option =>
  new Option('--batch-size <number>', 'move the Clusters in waves of this many').argParser((text) => {
    if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError('Give a number of Clusters, such as 5.');
    return Number(text);
  });

export function withMoveFlags(command: Command): Command {
  return command
    .addOption(clusterOption())
    .option('--preset <name>', `${CHOICES.preset.join(', ')}, or one from --presets (default: by the input)`)
    .addOption(presetsOption())
    .option('--order <file>', "a KindOrder, or any order that the app imports; replaces the preset's lists")
    .addOption(referencesOption());
}

export function withPlanFlags(command: Command): Command {
  withMoveFlags(command)
    .addOption(new Option('--lanes <name>', "how to form lanes (default: the preset's)").choices(CHOICES.lanes))
    .option('-n, --namespace <name>', 'the namespace to move (default: the one that holds the Clusters)')
    .addOption(new Option('-A, --all-namespaces', 'plan all namespaces as one move').conflicts('namespace'));
  return withAssumptionFlags(command);
}

/** Problems go to standard error and set the exit code. What could be read is still used. */
export function tellProblems(problems: Input['problems']): void {
  for (const { file, line, message } of problems) tell(`${file}:${line}: ${message}`);
  if (problems.length > 0) process.exitCode = EXIT_BAD_INPUT;
}

export async function readAndTell(paths: readonly string[], what = 'The input'): Promise<Input> {
  const { input, notes } = await readPaths(paths);
  tellProblems(input.problems);
  for (const line of notes) tell(line);
  const isEmpty = paths.length > 0 && input.inventory.objects.length === 0;
  if (isEmpty) tell(`${what} holds no Kubernetes objects.`);
  if (isEmpty) process.exitCode = EXIT_BAD_INPUT;
  return input;
}

export async function planPaths(paths: readonly string[], flags: PlanFlags): Promise<Analysis> {
  const source = await readAndTell(paths);
  const settings = await settingsOf(flags, source.inventory.objects);
  const { analysis, fault } = await planAndCompare({ source, settings });
  // `export` can run without input, and then has no Clusters to choose from.
  if (fault && paths.length > 0) throw new UsageError(fault);
  return analysis;
}

export async function settingsOf(flags: PlanFlags, objects: readonly KubeObject[]): Promise<Settings> {
  const references = await referencesAt(flags.references);
  const preset = await settingsOfPreset(flags.preset, flags.presets);
  const file = flags.order === undefined ? {} : await orderAt(flags.order, objects);
  const namespace = flags.allNamespaces ? '' : flags.namespace;
  return {
    preset: preset.preset,
    lanes: flags.lanes ?? file.lanes ?? preset.lanes,
    order: file.order ? { tieBreak: preset.order?.tieBreak, ...file.order } : preset.order,
    references,
    namespace,
    delete: flags.delete,
    ...assumedByFlags(flags),
    clusters: flags.cluster,
    batchSize: flags.batchSize,
    toNamespace: flags.toNamespace,
    own: ownFilesOf(flags),
  };
}

export function ownFilesOf(flags: PlanFlags): Settings['own'] {
  const quoted = (words: string[]): string | undefined => shellCommand(...words) || undefined;
  const given = (name: 'preset' | 'presets' | 'order'): string[] => (flags[name] ? [`--${name}`, flags[name]] : []);
  return {
    order: quoted([...given('preset'), ...given('presets'), ...given('order')]),
    references: quoted((flags.references ?? []).flatMap((file) => ['--references', file])),
    mutators: quoted(mutatorWords(flags)),
  };
}

async function orderAt(path: string, objects: readonly KubeObject[]): Promise<Pick<Settings, 'order' | 'lanes'>> {
  const read = readOrder(await textAtPath(path), objects);
  if (read.fault)
    throw new UsageError(`${path === '-' ? 'standard input' : path}:${read.fault.line}: ${read.fault.message}`);
  for (const note of read.notes) tell(`${path}: ${note}`);
  return read.settings;
}
