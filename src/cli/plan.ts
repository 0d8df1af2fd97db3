import { Command, Option } from 'commander';
import { reportOf } from '../core/export/report';
import { printJson } from './output';
import { PATHS_HELP, type PlanFlags, planPaths, withPlanFlags } from './planning';
import { planTable } from './table';

interface Flags extends PlanFlags {
  output: 'table' | 'json';
}

export const plan = withPlanFlags(new Command('plan'))
  .description('print what is created, lane by lane and in order, and what is left out')
  .argument('<path...>', PATHS_HELP)
  .addOption(new Option('-o, --output <format>', 'what to print').choices(['table', 'json']).default('table'))
  .action(async (paths: string[], flags: Flags) => {
    const stage = await planPaths(paths, flags);
    if (flags.output === 'json') printJson(reportOf({ ...stage, ...stage.input }));
    else process.stdout.write(planTable(stage));
  });
