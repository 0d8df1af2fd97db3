import { Command } from 'commander';
import { type Moment, printFindings } from '../core';
import type { TargetFlags } from './comparing';
import { planAndCompare, withTargetFlags } from './comparing';
import { EXIT_FINDINGS } from './exit';
import { print } from './output';
import { outputOption, PATHS_HELP } from './planning';

interface Flags extends TargetFlags {
  output: 'table' | 'json';
}

const reporting =
  (moment: Moment) =>
  async (paths: string[], flags: Flags): Promise<void> => {
    const analysis = await planAndCompare(paths, flags, moment);
    // Unreadable input keeps its own code, since the findings may then be wrong.
    if (analysis.review.findings.some(({ severity }) => severity === 'error')) process.exitCode ??= EXIT_FINDINGS;
    await print(printFindings(analysis, flags.output));
  };

export const check = withTargetFlags(new Command('check'), 'a dump of the target cluster, to check that too')
  .description('print what will go wrong, with fixes; exit 1 if a finding is an error')
  .argument('<path...>', PATHS_HELP)
  .addOption(outputOption('json'))
  .action(reporting('before'));

export const verify = withTargetFlags(new Command('verify'), 'a dump of the target cluster as it is now', true)
  .description('after a move, print what did not arrive, is broken, has changed or is still paused')
  .argument('<path...>', 'a dump or a backup of the source, from before the move')
  .addOption(outputOption('json'))
  .action(reporting('after'));
