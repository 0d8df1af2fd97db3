import { Command } from 'commander';
import { printFindings } from '../core';
import { EXIT_FINDINGS } from './exit';
import { outputOption, PATHS_HELP, type PlanFlags, planPaths, withPlanFlags } from './planning';

interface Flags extends PlanFlags {
  output: 'table' | 'json';
}

export const check = withPlanFlags(new Command('check'))
  .description('print what will go wrong, with fixes; exit 1 if a finding is an error')
  .argument('<path...>', PATHS_HELP)
  .addOption(outputOption('json'))
  .action(async (paths: string[], flags: Flags) => {
    const analysis = await planPaths(paths, flags);
    process.stdout.write(printFindings(analysis, flags.output));
    // Unreadable input keeps its own code, since the findings may then be wrong.
    if (analysis.review.findings.some(({ severity }) => severity === 'error')) process.exitCode ??= EXIT_FINDINGS;
  });
