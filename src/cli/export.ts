import { Command, Option } from 'commander';
import { exportView, render } from '../core/engine/exports';
import { TARGET_NAMES, TARGETS, type TargetName } from '../core/export/targets';
import { lazy } from '../core/manifest/collections';
import { plainText } from '../core/manifest/prose';
import { Failure } from './failure';
import { tell } from './output';
import { PATHS_HELP, type PlanFlags, planPaths, withPlanFlags } from './planning';

interface Flags extends PlanFlags {
  to: TargetName;
}

export const exportOrder = withPlanFlags(new Command('export'))
  .description('print the order in a form that another tool takes; what is lost goes to standard error')
  .argument('[path...]', PATHS_HELP)
  .addOption(new Option('--to <target>', 'the form to print').choices(TARGET_NAMES).makeOptionMandatory())
  .action(async (paths: string[], flags: Flags) => {
    const { needsObjects } = TARGETS[flags.to];
    if (needsObjects && paths.length === 0) throw new Failure(`--to ${flags.to} writes manifests, so it needs a path.`);
    const stage = await planPaths(paths, flags);
    // Piped into kubectl, part of an app would pass for the whole.
    if (needsObjects && stage.input.problems.length > 0)
      throw new Failure('the input was not read whole, so no manifests were written.');
    if (needsObjects && stage.planned.length === 0)
      throw new Failure('this plan creates no objects, so no manifests were written.');
    const { text, ...rest } = render(flags.to, stage);
    // The account below asks for the text again, and a fleet's runbook is slow to write.
    const rendered = { ...rest, text: lazy(text) };
    process.stdout.write(rendered.text());
    const { consumer, losses, displacement, holdsManifests } = exportView(flags.to, stage, rendered);
    tell(plainText(consumer));
    for (const loss of losses) tell(`- ${plainText(loss)}`);
    if (displacement.length > 0) tell(plainText(displacement));
    if (holdsManifests) tell('The output holds the values of any Secrets in it.');
  });
