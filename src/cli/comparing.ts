import { type Command, Option } from 'commander';
import { type Analysis, type Moment, planAndCompare } from '../core';
import { keyOnHand } from './dumpKey';
import { UsageError } from './exit';
import type { MutatorFlags } from './mutators';
import { stepsOfFlags, tellTrouble, toNamespaceOption, transformsOfFlags, withMutatorFlags } from './mutators';
import { nodeJq } from './nodeJq';
import type { PlanFlags } from './planning';
import { readAndTell, repeated, selectorOption, settingsOf, tellProblems, withPlanFlags } from './planning';

export interface TargetFlags extends PlanFlags, MutatorFlags {
  target?: string[];
}

export function withTargetFlags(command: Command, targetHelp: string, isMandatory = false): Command {
  return withMutatorFlags(withPlanFlags(command))
    .addOption(
      new Option('--target <path>', `${targetHelp}; may be repeated`)
        .argParser(repeated)
        .makeOptionMandatory(isMandatory),
    )
    .addOption(selectorOption())
    .addOption(toNamespaceOption());
}

export async function analysisOfFlags(paths: readonly string[], flags: TargetFlags, moment: Moment): Promise<Analysis> {
  if (flags.delete && (flags.target || flags.pipeline || flags.toNamespace))
    throw new UsageError(
      'a target, a new namespace and mutators are about what is created. Leave out --delete, or those.',
    );
  const source = await readAndTell(paths);
  const target = flags.target && (await readAndTell(flags.target, "The target's dump"));
  const jq = nodeJq();
  const { analysis, fault } = await planAndCompare({
    source,
    target,
    moment,
    settings: await settingsOf(flags, source.inventory.objects),
    selector: flags.selector,
    steps: await stepsOfFlags(flags),
    transformsFor: async (planned, toNamespace) =>
      flags.pipeline || toNamespace ? transformsOfFlags(planned, jq.run, { ...flags, toNamespace }) : undefined,
    dumpKey: target && keyOnHand(),
  }).finally(jq.close);
  tellProblems(analysis.input.problems.slice(source.problems.length));
  if (analysis.mutation?.failure) tellTrouble(analysis.mutation);
  if (fault) throw new UsageError(fault);
  return analysis;
}
