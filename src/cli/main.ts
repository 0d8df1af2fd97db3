import { basename } from 'node:path';
import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { KubeconfigError } from '../cluster';
import { causeOf } from '../core/util/errors';
import { check, verify } from './check';
import { plainWords, withClusterctlFlags } from './clusterctlFlags';
import { complete, completion } from './completion';
import { dump } from './dump';
import { EXIT_BAD_INPUT, UsageError } from './exit';
import { exportOrder } from './export';
import { moveClusters } from './move/command';
import { restoreBackup } from './move/restore';
import { mutateObjects } from './mutate';
import { tell } from './output';
import { showPlan } from './plan';
import { ui } from './ui';

// clusterctl runs a plugin under its file name, which stands for "clusterctl move-order".
const name = basename(process.argv[1] ?? '').startsWith('clusterctl-') ? 'clusterctl move-order' : 'moveorder';
const program = withClusterctlFlags(new Command(name).description(description).version(version).exitOverride());
for (const command of [dump, showPlan, check, moveClusters, verify, exportOrder, mutateObjects, restoreBackup, ui])
  program.addCommand(command.exitOverride());
program.addCommand(completion.exitOverride()).addCommand(complete, { hidden: true });

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  tell(`error: the output cannot be written: ${causeOf(error)}.`);
  process.exit(EXIT_BAD_INPUT);
});

try {
  // Edits argv in place, because an interrupted run prints its command line again.
  process.argv.push(...plainWords(process.argv.splice(2), program));
  await program.parseAsync();
} catch (error) {
  if (error instanceof UsageError || error instanceof KubeconfigError) tell(`error: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
}
