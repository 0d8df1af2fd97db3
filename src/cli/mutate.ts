import { Command } from 'commander';
import { mutateManifests } from '../core';
import { counted } from '../core/util/prose';
import { EXIT_FINDINGS, refuseToWrite } from './exit';
import { type MutatorFlags, transformsOfFlags, withMutatorFlags } from './mutators';
import { nodeJq } from './nodeJq';
import { tell } from './output';
import { checkOutputFolder, writeOutputFolder } from './outputFolder';
import { PATHS_HELP, type PlanFlags, planPaths, withPlanFlags } from './planning';

interface Flags extends PlanFlags, MutatorFlags {
  toDirectory?: string;
  diff?: true;
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { toDirectory } = flags;
  if (toDirectory !== undefined) checkOutputFolder(toDirectory, paths);
  const analysis = await planPaths(paths, flags);
  const { inventory, variables } = analysis.input;
  const jq = nodeJq();
  const result = await mutateManifests(analysis, () => transformsOfFlags(analysis, jq.run, flags)).finally(jq.close);
  if ('refusal' in result) refuseToWrite(result.refusal);
  if (flags.diff) process.stdout.write(result.diff());
  for (const line of result.trouble) tell(line);
  if (!result.isSound) {
    tell('Nothing was written.');
    process.exitCode = EXIT_FINDINGS;
    return;
  }
  if (toDirectory !== undefined) {
    const { files, caveats } = result.backup();
    writeOutputFolder(toDirectory, files);
    for (const caveat of caveats) tell(`warning: ${caveat}`);
  } else if (!flags.diff) process.stdout.write(result.yaml());

  for (const line of result.tally) tell(line);
  if (toDirectory !== undefined || !flags.diff) tell('The output holds the values of any Secrets in it.');
  if (variables.length > 0) tell('Template placeholders that have a default were filled in.');
  const omitted = inventory.objects.length - result.count;
  if (omitted > 0)
    tell(
      `Left out ${counted(omitted, 'object')} that this plan does not create.${flags.cluster ? '' : ' With --lanes single, every object goes through.'}`,
    );
  tell(
    `${counted(result.count, 'object')}, ${result.changed} changed${toDirectory ? `, written to ${toDirectory}` : ''}.`,
  );
}

export const mutateObjects = withMutatorFlags(withPlanFlags(new Command('mutate')))
  .description("change the target's copy of each object, for clusterctl move --from-directory")
  .argument('<path...>', PATHS_HELP)
  .option('--to-directory <dir>', 'write a backup folder instead of printing; it has to be new or empty')
  .option('--diff', 'print only the changes, with Secret values masked')
  .action(run);
