import { Command, Option } from 'commander';
import { checkPlan, type Moment } from '../core';
import type { TargetFlags } from './comparing';
import { analysisOfFlags, withTargetFlags } from './comparing';
import { EXIT_FINDINGS } from './exit';
import { batchSizeOption, deleteOption, outputOption, PATHS_HELP } from './planning';

interface Flags extends TargetFlags {
  output: 'table' | 'json';
  failOn: (typeof FAILING)[number];
}

/** The verdicts that can fail, the worst first. */
const FAILING = ['error', 'warning', 'unknown'] as const;

const failOnOption = (): Option =>
  new Option('--fail-on <verdict>', 'exit 1 at this verdict, or a worse one').choices(FAILING).default('error');

const reporting =
  (moment: Moment) =>
  async (paths: string[], flags: Flags): Promise<void> => {
    const { status, text } = checkPlan(await analysisOfFlags(paths, flags, moment), flags.output);
    const fails = status !== 'clear' && FAILING.indexOf(status) <= FAILING.indexOf(flags.failOn);
    // Unreadable input keeps its own exit code, since the findings may then be wrong.
    if (fails) process.exitCode ??= EXIT_FINDINGS;
    process.stdout.write(text);
  };

export const check = withTargetFlags(new Command('check'), 'a dump of the target cluster, to check that too')
  .description('print what will go wrong, with fixes; exit 1 if a finding is an error')
  .argument('<path...>', PATHS_HELP)
  .addOption(deleteOption())
  .addOption(batchSizeOption())
  .addOption(failOnOption())
  .addOption(outputOption('json'))
  .action(reporting('before'));

export const verify = withTargetFlags(new Command('verify'), 'a dump of the target cluster as it is now', true)
  .description('after a move, print what did not arrive, is broken, has changed, is still paused or is unwell')
  .argument('<path...>', 'a dump or a backup of the source, from before the move')
  .addOption(failOnOption())
  .addOption(outputOption('json'))
  .action(reporting('after'));
