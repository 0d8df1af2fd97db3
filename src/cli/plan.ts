import { Command } from 'commander';
import { printPlan, printSnapshot } from '../core';
import { outputOption, PATHS_HELP, type PlanFlags, planPaths, withPlanFlags } from './planning';
import { readAppPage } from './site';

interface Flags extends PlanFlags {
  output: 'table' | 'json' | 'markdown' | 'html';
}

export const plan = withPlanFlags(new Command('plan'))
  .description('print what is created, lane by lane and in order, and what is left out')
  .argument('<path...>', PATHS_HELP)
  .addOption(outputOption('json', 'markdown', 'html'))
  .action(async (paths: string[], flags: Flags) => {
    const analysis = await planPaths(paths, flags);
    const { output } = flags;
    process.stdout.write(
      output === 'html' ? printSnapshot(analysis, await readAppPage()) : printPlan(analysis, output),
    );
  });
