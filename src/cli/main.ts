import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { check } from './check';
import { exportOrder } from './export';
import { EXIT_BAD_INPUT, Failure } from './failure';
import { tell } from './output';
import { plan } from './plan';

const program = new Command('moveorder').description(description).version(version).exitOverride();
for (const command of [plan, check, exportOrder]) program.addCommand(command.exitOverride());

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof Failure) tell(`error: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
}
