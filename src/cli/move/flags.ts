import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Task } from '../../cluster';
import { CHOICES } from '../../core';
import { concurrencyOption } from '../connecting';
import type { MutatorFlags } from '../mutators';
import { describeMutators, toNamespaceOption } from '../mutators';
import type { PlanFlags } from '../planning';
import { outputOption } from '../planning';

export interface TransferFlags extends PlanFlags, MutatorFlags {
  dryRun?: true;
  resume?: true;
  rollback?: true;
  keepPaused?: true;
  yes?: true;
  ignore?: string[];
  concurrency?: number;
  /** In milliseconds. */
  wait?: number;
  hideApiWarnings: string;
  output: 'table' | 'json';
}

function codes(text: string, earlier: string[] = []): string[] {
  const unknown = text.split(',').find((code) => !CHOICES.code.includes(code) && !/^changed=./.test(code));
  if (unknown !== undefined) throw new InvalidArgumentError(`No finding has the code ${unknown}.`);
  return [...earlier, ...text.split(',')];
}

const UNIT_MS: Readonly<Record<string, number>> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };
const DURATION_PART = /(\d+(?:\.\d+)?)(ms|[hms])/g;

function duration(text: string): number {
  const parts = Array.from(
    text.matchAll(DURATION_PART),
    ([, count, unit = '']) => Number(count) * (UNIT_MS[unit] ?? 0),
  );
  const total = parts.reduce((sum, part) => sum + part, 0);
  if (text.replace(DURATION_PART, '') !== '' || total === 0)
    throw new InvalidArgumentError('Give a time with its unit, such as 90s, 10m or 1h30m.');
  return total;
}

export function withTransferFlags(command: Command, usualConcurrency: string): Command {
  return command
    .addOption(toNamespaceOption())
    .option('--dry-run', 'run every check and print the sequence, but write nothing')
    .addOption(new Option('--resume', 'finish a run that was interrupted').conflicts('rollback'))
    .option('--rollback', 'undo a run that was interrupted, while there is a way back')
    .option(
      '--wait <duration>',
      'wait this long for the source to be at rest, and again for the target to take over',
      duration,
    )
    .option('--yes', 'do not ask')
    .option('--ignore <code>', 'go on despite errors of this code, or of changed=FIELD; may be repeated', codes)
    .addOption(concurrencyOption(usualConcurrency))
    .addOption(
      new Option(
        '--hide-api-warnings <set>',
        "which of the servers' warnings to hide; default is the expected and repeated ones",
      )
        .choices(['default', 'all', 'none'])
        .default('default'),
    )
    .addOption(outputOption('json'));
}

export async function taskOf(flags: TransferFlags, namespace: string, usualConcurrency: number): Promise<Task> {
  return {
    namespace,
    clusters: flags.cluster,
    toNamespace: flags.toNamespace,
    ...(await describeMutators(flags)),
    intent: flags.rollback ? 'rollback' : flags.resume ? 'resume' : 'start',
    ignore: flags.ignore ?? [],
    concurrency: flags.concurrency ?? usualConcurrency,
    keepPaused: flags.keepPaused ?? false,
    dryRun: flags.dryRun ?? false,
    waitMs: flags.wait,
  };
}
