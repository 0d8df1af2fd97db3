import { setMaxListeners } from 'node:events';
import { constants } from 'node:os';
import { createInterface } from 'node:readline';
import { Command } from 'commander';
import { isSound, withMutation } from '../../core/engine/mutation';
import { listed, plainText } from '../../core/manifest/prose';
import { shellCommand } from '../../core/manifest/shell';
import { causeOf, EXIT_BAD_INPUT, EXIT_FINDINGS, Failure } from '../failure';
import { type MutatorFlags, runMutators, tellTrouble, withMutatorFlags } from '../mutators';
import { printable, tell } from '../output';
import { type PlanFlags, planPaths, withPlanFlags } from '../planning';
import { onInterrupt } from '../signals';
import { describeEnd, describeNothingLeft, describeStop, hasWorkLeft, printSequence, tellIntent } from './account';
import { Api, ApiError } from './api';
import { tellCautions } from './cautions';
import { type Item, itemsOf, omissionsOf } from './items';
import { type Endpoint, openKubeconfig } from './kubeconfig';
import { tellObjections } from './objection';
import { type Survey, survey } from './survey';
import { Writer } from './writer';

interface Flags extends PlanFlags, MutatorFlags {
  kubeconfig: string;
  context?: string;
  dryRun?: true;
  keepPaused?: true;
  resume?: true;
  yes?: true;
}

/** How long a connection or a plugin that hangs may hold up the exit. */
const GRACE_MS = 1000;

/** The objects in order, or else the exit code. */
async function prepare(path: string, flags: Flags): Promise<Item[] | number> {
  const stage = await planPaths([path], flags);
  const isRead = stage.input.problems.length === 0 && stage.input.inventory.objects.length > 0;
  if (isRead && tellObjections(omissionsOf(stage))) return EXIT_BAD_INPUT;
  const mutation = await runMutators(stage, flags);
  if (!isSound(mutation)) {
    tellTrouble(mutation);
    tell('Nothing was written.');
    return EXIT_FINDINGS;
  }
  for (const line of mutation.tally) tell(line);
  const { items, objections } = itemsOf(stage, mutation);
  if (tellObjections(objections)) return EXIT_BAD_INPUT;
  tellCautions(
    items.map(({ object }) => object),
    withMutation(stage, mutation).review,
  );
  return items;
}

function connect(endpoint: Endpoint, signal: AbortSignal, masked: (text: string) => string): Api {
  return new Api(endpoint, signal, (reason, pauseMs) => tell(`Trying again in ${pauseMs / 1000} s: ${masked(reason)}`));
}

async function check(items: readonly Item[], endpoint: Endpoint, flags: Flags): Promise<Survey | undefined> {
  const reads = new AbortController();
  setMaxListeners(0, reads.signal);
  try {
    const found = await survey(items, connect(endpoint, reads.signal, String), flags.resume ?? false);
    return tellObjections(found.objections) ? undefined : found;
  } catch (error) {
    // Other reads may be waiting to try again.
    reads.abort();
    if (!(error instanceof ApiError)) throw error;
    tell(`error: The target could not be checked: ${error.message}.`);
    tell('Nothing was written.');
    return undefined;
  }
}

/** Anything but a yes is a no, the end of the input included. */
async function isConfirmed(context: string): Promise<boolean> {
  process.stderr.write(`Restore into ${printable(context)}? [y/N] `);
  const lines = createInterface({ input: process.stdin });
  const { value } = process.stdin.readableEnded ? { value: undefined } : await lines[Symbol.asyncIterator]().next();
  lines.close();
  process.stdin.destroy();
  if (!process.stdin.isTTY || value === undefined) tell('');
  return /^\s*y(es)?\s*$/i.test(value ?? '');
}

function resumeCommand(program: string, without?: string): string {
  const words = process.argv.slice(2).filter((word) => word !== '--resume' && word !== without);
  const reminder = words.includes('-') ? ' # with the same standard input' : '';
  return `${program} ${shellCommand(...words.toSpliced(1, 0, '--resume'))}${reminder}`;
}

async function write(found: Survey, endpoint: Endpoint, flags: Flags, program: string): Promise<number> {
  const stop = new AbortController();
  const stopListening = onInterrupt((signal) => stop.abort(signal));
  const writer: Writer = new Writer(
    connect(endpoint, stop.signal, (text) => writer.masked(text)),
    found,
  );
  try {
    await writer.write(flags.keepPaused ?? false);
  } catch (error) {
    const signal: NodeJS.Signals | undefined = stop.signal.reason;
    if (signal) tell(`Interrupted while ${writer.doing}.`);
    else tell(`error: Stopped while ${writer.doing}: ${writer.masked(causeOf(error))}.`);
    tell(describeStop(found, writer.inDoubt));
    tell(signal ? 'To go on, run:' : 'Remove the cause, then run:');
    tell(`  ${resumeCommand(program)}`);
    return signal ? 128 + constants.signals[signal] : EXIT_FINDINGS;
  } finally {
    stopListening();
  }
  process.stdout.write(`${printable(describeEnd(found, flags.keepPaused ?? false))}\n`);
  if (writer.lossy.length > 0)
    tell(
      `warning: The target dropped fields that its CRDs do not know, as said above, from ${plainText(listed(writer.lossy))}.`,
    );
  if (flags.keepPaused) {
    tell('To unpause, run:');
    tell(`  ${resumeCommand(program, '--keep-paused')}`);
  }
  return 0;
}

async function run(path: string, flags: Flags, program: string): Promise<number> {
  if (path === '-' && !flags.yes && !flags.dryRun)
    throw new Failure('the backup comes on standard input, so no answer can. Add --yes.');
  const endpoint = await openKubeconfig(flags.kubeconfig, flags.context);
  const items = await prepare(path, flags);
  if (typeof items === 'number') return items;
  tell(`Context:     ${endpoint.context}`);
  tell(`Server:      ${endpoint.server}`);
  const found = await check(items, endpoint, flags);
  if (!found) return EXIT_FINDINGS;
  if (!hasWorkLeft(found)) {
    tell(describeNothingLeft(found));
    return 0;
  }
  const keepsPaused = flags.keepPaused ?? false;
  if (flags.resume && !found.entries.some(({ state }) => state === 'created' || state === 'finished'))
    tell('warning: Nothing of this backup has been restored here, so this starts from the beginning.');
  tellIntent(found, keepsPaused);
  if (flags.dryRun) {
    printSequence(found, keepsPaused);
    tell('The checks passed. This was a dry run, so nothing was written.');
    return 0;
  }
  if (flags.yes || (await isConfirmed(endpoint.context))) return write(found, endpoint, flags, program);
  tell('Not confirmed, so nothing was written. --yes skips this question.');
  return EXIT_FINDINGS;
}

export const restore = withMutatorFlags(
  withPlanFlags(
    new Command('restore')
      .description('create the objects of a clusterctl backup in a cluster, one by one in plan order')
      .argument('<path>', 'a --to-directory folder, an archive of one, or - for standard input')
      .requiredOption('--kubeconfig <file>', "the target's kubeconfig; there is no default")
      .option('--context <name>', "the context in it (default: that file's current one)")
      .option('--dry-run', 'run every check and print the sequence, but write nothing')
      .option('--keep-paused', 'leave Clusters and ClusterClasses paused; a later --resume unpauses them')
      .option('--resume', 'finish a restore that was stopped')
      .option('--yes', 'do not ask'),
  ),
).action(async (path: string, flags: Flags, command: Command) => {
  // A reader such as `tee` may end first, and must not take the restore with it.
  process.stderr.on('error', () => {});
  process.exitCode = await run(path, flags, command.parent?.name() ?? '');
  if (process.exitCode) setTimeout(() => process.exit(), GRACE_MS).unref();
});
