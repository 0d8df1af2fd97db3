import { constants } from 'node:os';
import { Command } from 'commander';
import { askTarget } from '../cluster/askTarget';
import { ApiError } from '../cluster/client';
import type { Listener } from '../cluster/events';
import { type Endpoint, openKubeconfig } from '../cluster/kubeconfig';
import { readTarget } from '../cluster/readTarget';
import { StepRunner } from '../cluster/runner';
import {
  type Analysis,
  describeEnd,
  describeIntent,
  describeNothingLeft,
  describeStep,
  describeStop,
  findingsForRestore,
  inputWarnings,
  isSound,
  itemsOf,
  type KubeObject,
  omissionsOf,
  planRestore,
  type RestorePlan,
  restoreBatches,
  resultsOf,
  stepTable,
  type Target,
  type TransferItem,
  withMutation,
} from '../core';
import { lazy } from '../core/util/collections';
import { causeOf } from '../core/util/errors';
import { listed, plainText, printable } from '../core/util/prose';
import { shellCommand } from '../core/util/shell';
import { isConfirmed } from './confirm';
import { clientFor, concurrencyOption, exitSoon, KUBECONFIG_HELP } from './connecting';
import { EXIT_BAD_INPUT, EXIT_FINDINGS, UsageError } from './exit';
import { type MutatorFlags, runMutators, tellTrouble, withMutatorFlags } from './mutators';
import { tell } from './output';
import { type PlanFlags, planPaths, withPlanFlags } from './planning';
import { progressBar } from './progress';
import { RestoreProgress, tellRetry } from './restoreProgress';
import { onInterrupt } from './signals';
import { tellFindings, tellRefusals } from './tellFindings';

export interface RestoreFlags extends PlanFlags, MutatorFlags {
  kubeconfig?: string;
  context?: string;
  dryRun?: true;
  keepPaused?: true;
  resume?: true;
  yes?: true;
  concurrency?: number;
}

/** The objects in order, or else the exit code. */
async function prepare(
  path: string,
  flags: RestoreFlags,
): Promise<{ items: TransferItem[]; analysis: Analysis; results: ReadonlyMap<KubeObject, KubeObject> } | number> {
  const analysis = await planPaths([path], flags);
  const isRead = analysis.input.problems.length === 0 && analysis.input.inventory.objects.length > 0;
  if (isRead && tellRefusals(omissionsOf(analysis))) return EXIT_BAD_INPUT;
  const mutation = await runMutators(analysis, flags);
  if (!isSound(mutation)) {
    tellTrouble(mutation);
    tell('Nothing was written.');
    return EXIT_FINDINGS;
  }
  for (const line of mutation.tally) tell(line);
  const objects = resultsOf(analysis, mutation);
  const { items, findings } = itemsOf(objects, analysis.input.inventory);
  if (tellRefusals(findings)) return EXIT_BAD_INPUT;
  tellFindings(findingsForRestore(withMutation(analysis, mutation).review));
  for (const { message } of inputWarnings(objects)) tell(`warning: ${plainText(message)}`);
  return { items, analysis, results: mutation.results };
}

async function lookAtTarget(
  items: readonly TransferItem[],
  endpoint: Endpoint,
  flags: RestoreFlags,
): Promise<Target | undefined> {
  const bar = lazy(() => progressBar('checking the target', items.length));
  const listener: Listener = (event) => (event.type === 'retry' ? tellRetry(event) : bar().advance());
  const objects = items.map(({ object }) => object);
  try {
    return await readTarget(objects, endpoint, flags.resume ?? false, listener).finally(() => bar().clear());
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    tell(`error: The target could not be checked: ${error.message}.`);
    tell('Nothing was written.');
    return undefined;
  }
}

function resumeCommand(program: string, without?: string): string {
  const words = process.argv.slice(2).filter((word) => word !== '--resume' && word !== without);
  const reminder = words.includes('-') ? ' # with the same standard input' : '';
  return `${program} ${shellCommand(...words.toSpliced(1, 0, '--resume'))}${reminder}`;
}

async function write(
  restore: RestorePlan,
  { resources }: Target,
  endpoint: Endpoint,
  program: string,
  run: (runner: StepRunner) => Promise<void>,
): Promise<number> {
  const stop = new AbortController();
  const stopListening = onInterrupt((signal) => stop.abort(signal));
  const progress = new RestoreProgress(restore);
  const runner = new StepRunner(restore, resources, endpoint, stop.signal, progress.listener);
  try {
    await run(runner).finally(() => progress.clear());
  } catch (error) {
    const signal: NodeJS.Signals | undefined = stop.signal.reason;
    const doing = describeStep(runner.stoppedAt);
    tell(signal ? `Interrupted while ${doing}.` : `error: Stopped while ${doing}: ${runner.masked(causeOf(error))}.`);
    tell(describeStop(restore, runner.inDoubt));
    tell(signal ? 'To go on, run:' : 'Remove the cause, then run:');
    tell(`  ${resumeCommand(program)}`);
    return signal ? 128 + constants.signals[signal] : EXIT_FINDINGS;
  } finally {
    stopListening();
  }
  process.stdout.write(`${printable(describeEnd(restore))}\n`);
  const lossy = plainText(listed([...progress.lossy]));
  if (lossy) tell(`warning: The target dropped fields that its CRDs do not know, as said above, from ${lossy}.`);
  if (restore.keepsPaused) {
    tell('To unpause, run:');
    tell(`  ${resumeCommand(program, '--keep-paused')}`);
  }
  return 0;
}

export async function restoreFrom(path: string, flags: RestoreFlags, program: string): Promise<number> {
  if (path === '-' && !flags.yes && !flags.dryRun)
    throw new UsageError('the backup comes on standard input, so no answer can. Add --yes.');
  const endpoint = await openKubeconfig(flags.kubeconfig, flags.context);
  const prepared = await prepare(path, flags);
  if (typeof prepared === 'number') return prepared;
  const { items, analysis, results } = prepared;
  tell(`Context:     ${endpoint.context}`);
  tell(`Server:      ${endpoint.server}`);
  const target = await lookAtTarget(items, endpoint, flags);
  if (!target) return EXIT_FINDINGS;
  const restore = planRestore(items, target, flags);
  if (tellRefusals(restore.findings)) return EXIT_FINDINGS;
  if (!restore.hasWorkLeft) {
    tell(describeNothingLeft(restore));
    return 0;
  }
  const asked = await askTarget(
    restore,
    target,
    analysis,
    clientFor(endpoint, (event) => event.type === 'retry' && tellRetry(event)),
  );
  if (tellRefusals(asked)) return EXIT_FINDINGS;
  tellFindings(asked);
  if (flags.resume && !restore.isBegun)
    tell('warning: Nothing of this backup has been restored here, so this starts from the beginning.');
  for (const line of describeIntent(restore)) tell(line);
  if (flags.dryRun) {
    process.stdout.write(stepTable(restore));
    tell('The checks passed. This was a dry run, so nothing was written.');
    return 0;
  }
  if (flags.yes || (await isConfirmed(`Restore into ${endpoint.context}?`)))
    return write(restore, target, endpoint, program, (runner) =>
      runner.run(restoreBatches(restore, analysis.plan, results), flags.concurrency ?? 1),
    );
  tell('Not confirmed, so nothing was written. --yes skips this question.');
  return EXIT_FINDINGS;
}

export const restoreBackup = withMutatorFlags(
  withPlanFlags(
    new Command('restore')
      .description('create the objects of a clusterctl backup in a cluster, one by one in plan order')
      .argument('<path>', 'a --to-directory folder, an archive of one, or - for standard input')
      .option('--kubeconfig <file>', `the target's kubeconfig (${KUBECONFIG_HELP})`)
      .option('--context <name>', "the context in it (default: that file's current one)")
      .option('--dry-run', 'run every check and print the sequence, but write nothing')
      .option('--keep-paused', 'leave Clusters and ClusterClasses paused; a later --resume unpauses them')
      .option('--resume', 'finish a restore that was stopped')
      .option('--yes', 'do not ask')
      .addOption(concurrencyOption(1)),
  ),
).action(async (path: string, flags: RestoreFlags, command: Command) => {
  // A reader such as `tee` may end first, and must not take the restore with it.
  process.stderr.on('error', () => {});
  exitSoon(await restoreFrom(path, flags, command.parent?.name() ?? ''));
});
