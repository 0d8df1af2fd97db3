import { Command } from 'commander';
import { render } from '../core/engine/exports';
import { workspaceOf } from '../core/engine/sharing';
import { reportOf } from '../core/export/report';
import { documentText } from '../core/workspace/document';
import { toSnapshot } from '../core/workspace/snapshot';
import { findingsTable } from './findingsTable';
import { printJson } from './output';
import { outputOption, PATHS_HELP, type PlanFlags, planPaths, withPlanFlags } from './planning';
import { appPage } from './site';
import { planTable } from './table';

interface Flags extends PlanFlags {
  output: 'table' | 'json' | 'markdown' | 'html';
}

export const plan = withPlanFlags(new Command('plan'))
  .description('print what is created, lane by lane and in order, and what is left out')
  .argument('<path...>', PATHS_HELP)
  .addOption(outputOption('json', 'markdown', 'html'))
  .action(async (paths: string[], flags: Flags) => {
    const stage = await planPaths(paths, flags);
    if (flags.output === 'json') printJson(reportOf({ ...stage, ...stage.input }));
    else if (flags.output === 'markdown') process.stdout.write(render('runbook', stage).text());
    else if (flags.output === 'html')
      process.stdout.write(toSnapshot(await appPage(), documentText(workspaceOf(stage, true))));
    else process.stdout.write(planTable(stage) + findingsTable(stage));
  });
