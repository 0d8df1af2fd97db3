import { type Command, InvalidArgumentError } from 'commander';
import { mutate, surroundingsOf } from '../core/engine/mutation';
import type { Stage } from '../core/engine/stage';
import type { Mutation } from '../core/findings/afterMutators';
import type { Finding } from '../core/findings/finding';
import { groupFindings, objectsOf } from '../core/findings/groups';
import { counted, plainText } from '../core/manifest/prose';
import { transformsOf } from '../core/mutate/builtIn';
import { readPipeline } from '../core/mutate/document';
import type { RunJq } from '../core/mutate/jq';
import type { Transform } from '../core/mutate/transform';
import { Failure } from './failure';
import { textAtPath } from './files';
import { nodeJq } from './nodeJq';
import { tell } from './output';
import { pluginTransform } from './plugin';

export interface MutatorFlags {
  timeout: number;
}

/** Files and plugins, in the order of the command line. Commander would keep the two flags apart. */
const sources: ({ file: string } | { plugin: string })[] = [];

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (!(seconds > 0 && seconds <= 86_400)) throw new InvalidArgumentError('Expected a number of seconds, up to a day.');
  return seconds;
}

async function transformsFor(stage: Stage, runJq: RunJq, limitMs: number): Promise<Transform[]> {
  const transforms: Transform[] = [];
  for (const source of sources) {
    if ('plugin' in source) {
      transforms.push(pluginTransform(source.plugin, limitMs));
      continue;
    }
    const text = await textAtPath(source.file);
    const read = readPipeline(text);
    if (read.fault) throw new Failure(`${source.file}:${read.fault.line}: ${read.fault.message}`);
    const own = transformsOf(read.steps, { ...surroundingsOf(stage.assignment), runJq, jqLimitMs: limitMs });
    transforms.push(...own.map((transform) => ({ ...transform, label: `${transform.label} of ${source.file}` })));
  }
  return transforms;
}

export function withMutatorFlags(command: Command): Command {
  return command
    .option('--mutators <file>', 'a MutatorPipeline; files and plugins run in the order given', (file) =>
      sources.push({ file }),
    )
    .option(
      '--resource-mutator-plugin <name>',
      'a path, or NAME for clusterctl-NAME on PATH; may be repeated',
      (plugin) => sources.push({ plugin }),
    )
    .option('--timeout <seconds>', 'for one plugin call, or one batch of jq', parseSeconds, 15);
}

/** Runs the files and plugins of the command line. `tally` says what each of them changed. */
export async function runMutators(stage: Stage, { timeout }: MutatorFlags): Promise<Mutation & { tally: string[] }> {
  const { problems, conflicts } = stage.input;
  if (problems.length > 0) throw new Failure('the input was not read whole, so nothing was written.');
  if (conflicts[0])
    throw new Failure(`${conflicts[0].kept.id} is defined twice with different content, so nothing was written.`);
  const jq = nodeJq();
  const transforms = await transformsFor(stage, jq.run, timeout * 1000);
  const mutation = await mutate(stage, transforms).finally(() => jq.close());
  if (!mutation.failure && mutation.results.size === 0)
    throw new Failure('this plan creates no objects, so nothing was written.');
  const tally = transforms.map(({ label }, at) => `${label}: ${counted(mutation.changes[at] ?? 0, 'object')} changed.`);
  return { ...mutation, tally };
}

export function tellFindings(findings: readonly Finding[]): void {
  for (const group of groupFindings(findings)) {
    const [{ severity, code, message }] = group;
    const others = objectsOf(group).length - 1;
    tell(
      `${severity} ${code}: ${plainText(message)}${others > 0 ? ` The same goes for ${counted(others, 'other object')}.` : ''}`,
    );
  }
}

export function tellTrouble({ failure, findings }: Mutation): void {
  if (failure) {
    tell(`error: ${failure.message}`);
    for (const line of failure.detail ? failure.detail.split('\n') : []) tell(`  ${line}`);
  }
  tellFindings(findings);
}
