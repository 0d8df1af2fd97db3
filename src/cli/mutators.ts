import { type Command, InvalidArgumentError } from 'commander';
import { type Analysis, type Mutation, mutate, type RunJq, readPipeline, type Transform, transformsFor } from '../core';
import { counted } from '../core/util/prose';
import { UsageError } from './exit';
import { requireBuilt, textAtPath } from './files';
import { nodeJq } from './nodeJq';
import { tell } from './output';
import { pluginTransform } from './plugin';
import { tellFindings } from './tellFindings';

export interface MutatorFlags {
  timeout: number;
}

/** Files and plugins, in the order of the command line. Commander would keep the two flags apart. */
const mutators: ({ file: string } | { plugin: string })[] = [];

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (!(seconds > 0 && seconds <= 86_400)) throw new InvalidArgumentError('Expected a number of seconds, up to a day.');
  return seconds;
}

async function mutatorsOfFlags(analysis: Analysis, runJq: RunJq, limitMs: number): Promise<Transform[]> {
  const transforms: Transform[] = [];
  for (const mutator of mutators) {
    if ('plugin' in mutator) {
      transforms.push(pluginTransform(mutator.plugin, limitMs));
      continue;
    }
    const text = await textAtPath(mutator.file);
    const read = readPipeline(text);
    if (read.fault) throw new UsageError(`${mutator.file}:${read.fault.line}: ${read.fault.message}`);
    const own = transformsFor(read.steps, analysis, runJq, limitMs);
    transforms.push(...own.map((transform) => ({ ...transform, label: `${transform.label} of ${mutator.file}` })));
  }
  return transforms;
}

export function withMutatorFlags(command: Command): Command {
  return command
    .option('--mutators <file>', 'a MutatorPipeline; files and plugins run in the order given', (file) =>
      mutators.push({ file }),
    )
    .option(
      '--resource-mutator-plugin <name>',
      'a path, or NAME for clusterctl-NAME on PATH; may be repeated',
      (plugin) => mutators.push({ plugin }),
    )
    .option('--timeout <seconds>', 'for one plugin call, or one batch of jq', parseSeconds, 15);
}

/** Runs the files and plugins of the command line. `tally` says what each of them changed. */
export async function runMutators(
  analysis: Analysis,
  { timeout }: MutatorFlags,
): Promise<Mutation & { tally: string[] }> {
  const { problems, conflicts } = analysis.input;
  if (problems.length > 0) throw new UsageError('the input was not read whole, so nothing was written.');
  requireBuilt(analysis.input);
  if (conflicts[0])
    throw new UsageError(`${conflicts[0].kept.id} is defined twice with different content, so nothing was written.`);
  const jq = nodeJq();
  const transforms = await mutatorsOfFlags(analysis, jq.run, timeout * 1000);
  const mutation = await mutate(analysis, transforms).finally(() => jq.close());
  if (!mutation.failure && mutation.results.size === 0)
    throw new UsageError('this plan creates no objects, so nothing was written.');
  const tally = transforms.map(({ label }, at) => `${label}: ${counted(mutation.changes[at] ?? 0, 'object')} changed.`);
  return { ...mutation, tally };
}

export function tellTrouble({ failure, findings }: Mutation): void {
  if (failure) {
    tell(`error: ${failure.message}`);
    for (const line of failure.detail ? failure.detail.split('\n') : []) tell(`  ${line}`);
  }
  tellFindings(findings);
}
