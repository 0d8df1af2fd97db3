import { Command } from 'commander';
import { printPlan } from '../core';
import type { TargetFlags } from './comparing';
import { analysisOfFlags, withTargetFlags } from './comparing';
import { batchSizeOption, deleteOption, outputOption, PATHS_HELP } from './planning';
import { readAppPage } from './site';

interface Flags extends TargetFlags {
  output: 'table' | 'json' | 'markdown' | 'html';
}

export const showPlan = withTargetFlags(
  new Command('plan'),
  'a dump of the target cluster, to see where each object is',
)
  .description('print what is created, lane by lane and in order, and what is left out')
  .argument('<path...>', PATHS_HELP)
  .addOption(deleteOption())
  .addOption(batchSizeOption())
  .addOption(outputOption('json', 'markdown', 'html'))
  .action(async (paths: string[], flags: Flags) => {
    const analysis = await analysisOfFlags(paths, flags, 'before');
    const { output } = flags;
    process.stdout.write(printPlan(analysis, output === 'html' ? { page: await readAppPage() } : output));
  });
