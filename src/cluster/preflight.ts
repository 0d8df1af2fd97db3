// Asks the servers whether the transfer's writes would be allowed.

import type { Finding } from '../core/findings/finding';
import { joinAlike } from '../core/findings/groups';
import type { Side } from '../core/transfer/request';
import type { Round } from '../core/transfer/round';
import { hasError, judged } from '../core/transfer/severity';
import { namespacesToCreate } from '../core/transfer/targetSteps';
import { DryRuns } from './dryRuns';
import type { Listener } from './events';
import type { Readers } from './guard';
import { deniedIn } from './permissions';

function dryRunsOf(round: Round, readers: Readers, listener: Listener): Partial<Record<Side, DryRuns>> {
  const on = (side: Side): DryRuns | undefined => readers[side] && new DryRuns(side, readers[side], round, listener);
  return { source: on('source'), target: on('target') };
}

async function gathered(round: Round, answers: (Promise<Finding[]> | undefined)[]): Promise<Finding[]> {
  const findings = (await Promise.all(answers)).flatMap((some) => some ?? []);
  return joinAlike(judged(findings, round.request));
}

/** Runs before the first write, and changes nothing. */
export async function preflight(round: Round, readers: Readers, listener: Listener): Promise<Finding[]> {
  const namespaces = namespacesToCreate(round);
  const denied = await gathered(
    round,
    (['source', 'target'] as const).map((side) => readers[side] && deniedIn(side, round, namespaces, readers[side])),
  );
  if (hasError(denied)) return denied;
  const { source, target } = dryRunsOf(round, readers, listener);
  return [
    ...denied,
    ...(await gathered(round, [source?.pauses(), source?.deletes(false), target?.creates(namespaces)])),
  ];
}

/** Dry-runs the remaining writes just before the commit, after which there is no rollback. */
export function lastCheck(round: Round, readers: Readers, listener: Listener): Promise<Finding[]> {
  const { source, target } = dryRunsOf(round, readers, listener);
  return gathered(round, [source?.deletes(true), target?.finishes()]);
}
