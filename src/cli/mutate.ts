import { Command, InvalidArgumentError } from 'commander';
import { changedIn, isSound, mutate, resultsOf, surroundingsOf } from '../core/engine/mutation';
import type { Stage } from '../core/engine/stage';
import { backupFiles, restoreCaveats } from '../core/export/backup';
import type { Mutation } from '../core/findings/afterMutators';
import { groupFindings, objectsOf } from '../core/findings/groups';
import { counted, plainText } from '../core/manifest/prose';
import { writeYamlDocuments } from '../core/manifest/yaml';
import { transformsOf } from '../core/mutate/builtIn';
import { diffOf } from '../core/mutate/diff';
import { readPipeline } from '../core/mutate/document';
import type { RunJq } from '../core/mutate/jq';
import type { Transform } from '../core/mutate/transform';
import { EXIT_FINDINGS, Failure } from './failure';
import { textAtPath } from './files';
import { nodeJq } from './nodeJq';
import { printable, tell } from './output';
import { checkOutputFolder, writeOutputFolder } from './outputFolder';
import { PATHS_HELP, type PlanFlags, planPaths, withPlanFlags } from './planning';
import { pluginTransform } from './plugin';

interface Flags extends PlanFlags {
  toDirectory?: string;
  diff?: true;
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

function tellTrouble({ failure, findings }: Mutation): void {
  if (failure) {
    tell(`error: ${failure.message}`);
    for (const line of failure.detail ? failure.detail.split('\n') : []) tell(`  ${line}`);
  }
  for (const group of groupFindings(findings)) {
    const [{ severity, code, message }] = group;
    const others = objectsOf(group).length - 1;
    tell(
      `${severity} ${code}: ${plainText(message)}${others > 0 ? ` The same goes for ${counted(others, 'other object')}.` : ''}`,
    );
  }
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { toDirectory } = flags;
  if (toDirectory !== undefined) checkOutputFolder(toDirectory, paths);
  const stage = await planPaths(paths, flags);
  const { problems, conflicts, inventory, variables } = stage.input;
  if (problems.length > 0) throw new Failure('the input was not read whole, so nothing was written.');
  if (conflicts[0])
    throw new Failure(`${conflicts[0].kept.id} is defined twice with different content, so nothing was written.`);

  const jq = nodeJq();
  const transforms = await transformsFor(stage, jq.run, flags.timeout * 1000);
  const mutation = await mutate(stage, transforms).finally(() => jq.close());
  if (!mutation.failure && mutation.results.size === 0)
    throw new Failure('this plan creates no objects, so nothing was written.');
  if (flags.diff) {
    const diffs = changedIn(mutation).map(([before, after]) => diffOf(before, after));
    process.stdout.write(diffs.join('').split('\n').map(printable).join('\n'));
  }
  tellTrouble(mutation);
  if (!isSound(mutation)) {
    tell('Nothing was written.');
    process.exitCode = EXIT_FINDINGS;
    return;
  }
  const results = resultsOf(stage, mutation);
  if (toDirectory !== undefined) {
    writeOutputFolder(toDirectory, backupFiles(results));
    for (const caveat of restoreCaveats(results)) tell(`warning: ${plainText(caveat)}`);
  } else if (!flags.diff) process.stdout.write(writeYamlDocuments(results.map(({ body }) => body)));

  for (const [at, { label }] of transforms.entries())
    tell(`${label}: ${counted(mutation.changes[at] ?? 0, 'object')} changed.`);
  if (toDirectory !== undefined || !flags.diff) tell('The output holds the values of any Secrets in it.');
  if (variables.length > 0) tell('Template placeholders that have a default were filled in.');
  const omitted = inventory.objects.length - results.length;
  if (omitted > 0)
    tell(
      `Left out ${counted(omitted, 'object')} that this plan does not create. With --lanes single, every object goes through.`,
    );
  tell(
    `${counted(results.length, 'object')}, ${changedIn(mutation).length} changed${toDirectory ? `, written to ${toDirectory}` : ''}.`,
  );
}

export const mutateObjects = withPlanFlags(new Command('mutate'))
  .description("change the target's copy of each object, for clusterctl move --from-directory")
  .argument('<path...>', PATHS_HELP)
  .option('--mutators <file>', 'a MutatorPipeline; files and plugins run in the order given', (file) =>
    sources.push({ file }),
  )
  .option(
    '--resource-mutator-plugin <name>',
    'a path, or NAME for clusterctl-NAME on PATH; may be repeated',
    (plugin) => sources.push({ plugin }),
  )
  .option('--to-directory <dir>', 'write a backup folder instead of printing; it has to be new or empty')
  .option('--diff', 'print only the changes, with Secret values masked')
  .option('--timeout <seconds>', 'for one plugin call, or one batch of jq', parseSeconds, 15)
  .action(run);
