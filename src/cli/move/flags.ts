import { Command, InvalidArgumentError, Option } from 'commander';
import { CODES } from '../../core';
import { shellCommand } from '../../core/util/shell';
import { concurrencyOption, KUBECONFIG_HELP } from '../connecting';
import type { MutatorFlags } from '../mutators';
import { toNamespaceOption, withMutatorFlags } from '../mutators';
import type { PlanFlags } from '../planning';
import { clusterOption, outputOption, withOrderFlags } from '../planning';

export interface MoveFlags extends PlanFlags, MutatorFlags {
  kubeconfig?: string;
  kubeconfigContext?: string;
  toKubeconfig?: string;
  toKubeconfigContext?: string;
  toDirectory?: string;
  fromDirectory?: string;
  dryRun?: true;
  resume?: true;
  rollback?: true;
  yes?: true;
  ignore?: string[];
  concurrency?: number;
  hideApiWarnings: string;
  output: 'table' | 'json';
}

export const DEFAULT_CONCURRENCY = 16;

function codes(text: string, earlier: string[] = []): string[] {
  const unknown = text.split(',').find((code) => !Object.hasOwn(CODES, code));
  if (unknown !== undefined) throw new InvalidArgumentError(`No finding has the code ${unknown}.`);
  return [...earlier, ...text.split(',')];
}

export function moveCommandLine(): Command {
  const command = new Command('move')
    .description('move Clusters to another management cluster, in plan order; it is safe to interrupt')
    .option('--kubeconfig <file>', `the source's kubeconfig (${KUBECONFIG_HELP})`)
    .option('--kubeconfig-context <name>', "the source's context (default: the current one)")
    .option('--to-kubeconfig <file>', "the target's kubeconfig")
    .option('--to-kubeconfig-context <name>', "the target's context (default: the current one)")
    .option('-n, --namespace <name>', "the namespace to move (default: the context's)")
    .addOption(clusterOption())
    .addOption(toNamespaceOption())
    .option('--dry-run', 'run every check and print the sequence, but write nothing')
    .addOption(new Option('--resume', 'finish an interrupted move, one of clusterctl too').conflicts('rollback'))
    .option('--rollback', 'undo an interrupted move, unless it has begun to delete')
    .option('--yes', 'do not ask')
    .option('--ignore <code>', 'go on despite errors of this code; may be repeated', codes)
    .addOption(concurrencyOption(DEFAULT_CONCURRENCY))
    .addOption(
      new Option('--to-directory <dir>', 'write a backup instead; the folder has to be new or empty').conflicts([
        'toKubeconfig',
        'fromDirectory',
        'resume',
        'rollback',
      ]),
    )
    .addOption(
      new Option('--from-directory <dir>', 'restore a backup instead').conflicts(['kubeconfig', 'rollback', 'cluster']),
    )
    .addOption(
      new Option('--hide-api-warnings <set>', "all hides the servers' warnings")
        .choices(['default', 'all', 'none'])
        .default('default'),
    )
    .addOption(outputOption('json'))
    // Scripts pass these to every clusterctl command. A move reads nothing from them.
    .addOption(new Option('--config <file>').hideHelp())
    .addOption(new Option('-v, --v <level>').hideHelp());
  return withMutatorFlags(withOrderFlags(command));
}

/** This run's command line, with another intent. */
export function commandWith(program: string, flag: '--resume' | '--rollback'): string {
  const words = process.argv.slice(2).filter((word) => !['--resume', '--rollback', '--dry-run'].includes(word));
  return `${program} ${shellCommand(...words, flag)}`;
}
