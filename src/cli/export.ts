import { Command, Option } from 'commander';
import { CHOICES, exportPlan, type FormatName } from '../core';
import { refuseToWrite, UsageError } from './exit';
import { tell } from './output';
import { deleteOption, PATHS_HELP, type PlanFlags, planPaths, withPlanFlags } from './planning';

interface Flags extends PlanFlags {
  to: FormatName;
}

export const exportOrder = withPlanFlags(new Command('export'))
  .description('print the order in a form that another tool takes; what is lost goes to standard error')
  .argument('[path...]', PATHS_HELP)
  .addOption(deleteOption())
  .addOption(new Option('--to <target>', 'the form to print').choices(CHOICES.format).makeOptionMandatory())
  .action(async (paths: string[], flags: Flags) => {
    if (CHOICES.formatOfManifests.includes(flags.to) && paths.length === 0)
      throw new UsageError(`--to ${flags.to} writes manifests, so it needs a path.`);
    const exported = exportPlan(flags.to, await planPaths(paths, flags));
    if ('refusal' in exported) refuseToWrite(exported.refusal);
    process.stdout.write(exported.text);
    for (const note of exported.notes()) tell(note);
  });
