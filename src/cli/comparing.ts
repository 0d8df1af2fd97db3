import { type Command, Option } from 'commander';
import {
  type Analysis,
  analyse,
  CLUSTER,
  type Moment,
  renamesIn,
  withDeparted,
  withMutation,
  withTarget,
} from '../core';
import { listed, plainText } from '../core/util/prose';
import { UsageError } from './exit';
import type { MutatorFlags } from './mutators';
import { hasMutators, mutateByFlags, stepsOfFlags, tellTrouble, toNamespaceOption, withMutatorFlags } from './mutators';
import type { PlanFlags } from './planning';
import { clusterOption, readAndTell, repeated, settingsOf, withPlanFlags } from './planning';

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
    .addOption(clusterOption())
    .addOption(toNamespaceOption());
}

/** Plans, runs the mutators, and compares the result with the target if there is one. */
export async function planAndCompare(paths: readonly string[], flags: TargetFlags, moment: Moment): Promise<Analysis> {
  const source = await readAndTell(paths);
  const target = flags.target && (await readAndTell(flags.target, "The target's dump"));
  const settings = await settingsOf(flags, source.inventory.objects);
  const renamed = renamesIn(await stepsOfFlags());
  const moving = flags.toNamespace && analyse(source, settings).assignment.move?.discovery.namespace;
  if (moving && flags.toNamespace) renamed.set(moving, flags.toNamespace);
  let analysis = analyse(target && moment === 'before' ? withDeparted(source, target, renamed) : source, settings);
  assertClustersExist(analysis);
  if (hasMutators() || flags.toNamespace) {
    const mutation = await mutateByFlags(analysis, flags);
    if (mutation.failure) {
      tellTrouble(mutation);
      throw new UsageError('a mutator failed, so there is no plan.');
    }
    analysis = withMutation(analysis, mutation);
  }
  return target ? withTarget(analysis, target, moment, renamed) : analysis;
}

export function assertClustersExist({ settings: { clusters = [] }, assignment: { move } }: Analysis): void {
  const all = move?.graph.inventory.ofKind(CLUSTER).filter((one) => move.discovery.inScope(one)) ?? [];
  const absent = clusters.find((name) => !all.some((one) => one.name === name));
  const there =
    all.length > 0
      ? ` It has ${plainText(
          listed(
            all.map(({ name }) => name),
            10,
          ),
        )}.`
      : '';
  if (absent !== undefined) throw new UsageError(`the namespace that moves has no Cluster called ${absent}.${there}`);
}
