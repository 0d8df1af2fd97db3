import { Command } from 'commander';
import { reportOf } from '../core/export/report';
import { EXIT_FINDINGS } from './failure';
import { findingsTable } from './findingsTable';
import { printJson } from './output';
import { outputOption, PATHS_HELP, type PlanFlags, planPaths, withPlanFlags } from './planning';

interface Flags extends PlanFlags {
  output: 'table' | 'json';
}

export const check = withPlanFlags(new Command('check'))
  .description('print what will go wrong, with fixes; exit 1 if a finding is an error')
  .argument('<path...>', PATHS_HELP)
  .addOption(outputOption('json'))
  .action(async (paths: string[], flags: Flags) => {
    const stage = await planPaths(paths, flags);
    if (flags.output === 'json') printJson(reportOf({ ...stage, ...stage.input }));
    else process.stdout.write(findingsTable(stage));
    // Unreadable input keeps its own code, since the findings may then be wrong.
    if (stage.review.findings.some(({ severity }) => severity === 'error')) process.exitCode ??= EXIT_FINDINGS;
  });
