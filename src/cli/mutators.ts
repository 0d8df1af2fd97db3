import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  type Analysis,
  CHOICES,
  type Mutation,
  type MutatorStep,
  type RunJq,
  readPipeline,
  type Transform,
  transformsFor,
  troubleLines,
} from '../core';
import { cached } from '../core/util/collections';
import type { Json } from '../core/util/json';
import { writeJson } from '../core/util/jsonText';
import { UsageError } from './exit';
import { textAtPath } from './files';
import { tell } from './output';
import { pluginTransform } from './plugin';

type Mutator = { file: string } | { plugin: string };

export interface MutatorFlags {
  timeout: number;
  toNamespace?: string;
  /** Files and plugins, in the order of the command line. Commander would keep the two flags apart. */
  pipeline?: Mutator[];
}

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (!(seconds > 0 && seconds <= 86_400)) throw new InvalidArgumentError('Expected a number of seconds, up to a day.');
  return seconds;
}

type Loaded = { file: string; steps: MutatorStep[] } | { plugin: string };

async function stepsAt(file: string): Promise<MutatorStep[]> {
  const read = readPipeline(await textAtPath(file));
  if (read.fault) throw new UsageError(`${file}:${read.fault.line}: ${read.fault.message}`);
  return read.steps;
}

async function load(mutators: readonly Mutator[]): Promise<Loaded[]> {
  const all: Loaded[] = [];
  for (const one of mutators) all.push('plugin' in one ? one : { ...one, steps: await stepsAt(one.file) });
  return all;
}

const loadings = new WeakMap<readonly Mutator[], Promise<Loaded[]>>();

/** Cached, because a live move plans many times and standard input can be read only once. */
const loaded = ({ pipeline = [] }: MutatorFlags): Promise<Loaded[]> => cached(loadings, pipeline, load);

const renameStep = (from: string, to: string): MutatorStep => ({
  type: 'renameNamespace',
  with: { from, to },
  enabled: true,
});

export const mutatorWords = ({ pipeline = [] }: Pick<MutatorFlags, 'pipeline'>): string[] =>
  pipeline.flatMap((one) => ('file' in one ? ['--mutators', one.file] : ['--resource-mutator-plugin', one.plugin]));

export async function stepsOfFlags(flags: MutatorFlags): Promise<MutatorStep[]> {
  return (await loaded(flags)).flatMap((one) => ('steps' in one ? one.steps : []));
}

/** Identifies the mutators without their folders, so that a resume on any machine can check that they are the same. */
export async function describeMutators(flags: MutatorFlags): Promise<{ mutators?: string[]; mutatorDigest?: string }> {
  const all = await loaded(flags);
  if (all.length === 0) return {};
  const contents = all.map((one) => ('plugin' in one ? basename(one.plugin) : one.steps));
  return {
    mutators: all.map((one) => basename('plugin' in one ? one.plugin : one.file)),
    // A step can set a password, so the digest is too short to confirm a guess at one.
    mutatorDigest: createHash('sha256')
      .update(writeJson(contents as Json))
      .digest('hex')
      .slice(0, 4),
  };
}

/** `--to-namespace` comes last, so that the files and plugins see the source's names. */
export async function transformsOfFlags(analysis: Analysis, runJq: RunJq, flags: MutatorFlags): Promise<Transform[]> {
  const { timeout, toNamespace } = flags;
  const limitMs = timeout * 1000;
  const from = analysis.assignment.move?.discovery.namespace;
  if (toNamespace && !from) throw new UsageError('--to-namespace needs one namespace that moves.');
  const renaming = toNamespace && from ? [{ file: '--to-namespace', steps: [renameStep(from, toNamespace)] }] : [];
  return [...(await loaded(flags)), ...renaming].flatMap((one) =>
    'plugin' in one
      ? pluginTransform(one.plugin, limitMs)
      : transformsFor(one.steps, analysis, runJq, limitMs).map((transform) => ({
          ...transform,
          label: `${transform.label} of ${one.file}`,
        })),
  );
}

export function toNamespaceOption(): Option {
  return new Option(
    '--to-namespace <name>',
    'the namespace in the target; references to the old one are followed',
  ).argParser((name) => {
    if (!CHOICES.namespace.test(name))
      throw new InvalidArgumentError('Expected lower-case letters, digits and dashes.');
    return name;
  });
}

export function withMutatorFlags(command: Command): Command {
  const add = (mutator: Mutator): Command =>
    command.setOptionValue('pipeline', [...(command.getOptionValue('pipeline') ?? []), mutator]);
  return command
    .option('--mutators <file>', 'a MutatorPipeline; files and plugins run in the order given')
    .on('option:mutators', (file: string) => add({ file }))
    .option('--resource-mutator-plugin <name>', 'a path, or NAME for clusterctl-NAME on PATH; may be repeated')
    .on('option:resource-mutator-plugin', (plugin: string) => add({ plugin }))
    .option('--timeout <seconds>', 'for one plugin call, or one batch of jq', parseSeconds, 15);
}

export function tellTrouble(mutation: Mutation): void {
  for (const line of troubleLines(mutation)) tell(line);
}
