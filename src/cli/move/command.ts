import { Command, Option } from 'commander';
import { backup, connect, move, openKubeconfig } from '../../cluster';
import { LivePlanner } from '../../core';
import { exitSoon, KUBECONFIG_HELP } from '../connecting';
import { UsageError } from '../exit';
import { transformsOfFlags, withMutatorFlags } from '../mutators';
import { nodeJq } from '../nodeJq';
import { checkOutputFolder, writeOutputFolder } from '../outputFolder';
import { batchSizeOption, selectorOption, settingsOf, withMoveFlags } from '../planning';
import { type TransferFlags, taskOf, withTransferFlags } from './flags';
import { Reporter } from './reporter';
import { restoreFrom } from './restore';
import { runTransfer } from './transfer';

interface Flags extends TransferFlags {
  kubeconfig?: string;
  kubeconfigContext?: string;
  toKubeconfig?: string;
  toKubeconfigContext?: string;
  toDirectory?: string;
  fromDirectory?: string;
}

const CONCURRENCY = 16;

async function run(flags: Flags, program: string): Promise<number> {
  const { toKubeconfig, toKubeconfigContext, fromDirectory, toDirectory, dryRun, resume, rollback } = flags;
  if (fromDirectory !== undefined)
    return restoreFrom(fromDirectory, { ...flags, kubeconfig: toKubeconfig, context: toKubeconfigContext }, program);
  if (toKubeconfig === undefined && toDirectory === undefined && !(dryRun && !resume && !rollback))
    throw new UsageError('give the target with --to-kubeconfig, or --to-directory for a backup.');
  if (toDirectory !== undefined && !rollback) checkOutputFolder(toDirectory, []);
  const endpoint = await openKubeconfig(flags.kubeconfig, flags.kubeconfigContext, '--kubeconfig-context');
  const target =
    toKubeconfig === undefined
      ? undefined
      : await openKubeconfig(toKubeconfig, toKubeconfigContext, '--to-kubeconfig-context');
  const namespace = flags.namespace ?? endpoint.namespace ?? 'default';
  const settings = await settingsOf({ preset: 'clusterctl', ...flags, namespace }, []);
  const task = {
    ...(await taskOf(flags, namespace, CONCURRENCY)),
    selector: flags.selector,
    batchSize: flags.batchSize,
  };
  const jq = nodeJq();
  const planner = new LivePlanner({
    settings,
    transformsFor: (analysis, toNamespace) => transformsOfFlags(analysis, jq.run, { ...flags, toNamespace }),
    onBadChoice(fault) {
      // On a resume or a rollback, the chosen Clusters may have left the source already.
      if (task.intent === 'start') throw new UsageError(fault);
    },
  });
  const reporter = new Reporter(flags);
  const source = { reader: connect(endpoint, settings.references, reporter.listener), planner };
  reporter.say(`Source:      ${endpoint.context} at ${endpoint.server}, namespace ${namespace}`);
  if (target) reporter.say(`Target:      ${target.context} at ${target.server}`);
  const question = rollback ? 'Roll this move back?' : `Move from ${endpoint.context} to ${target?.context}?`;
  const destination = {
    name: target?.context ?? '',
    reader: target && connect(target, settings.references, reporter.listener),
  };
  const write = (files: ReadonlyMap<string, string>): void => writeOutputFolder(toDirectory ?? '', files);
  return runTransfer(
    (host) =>
      toDirectory === undefined
        ? move(source, destination, task, host)
        : backup(source, { name: toDirectory, write }, task, host),
    toDirectory === undefined ? question : undefined,
    reporter,
    {
      program,
      // The command for moving back has to name the file and the context, since the current context may change.
      source: flags.kubeconfig
        ? { kubeconfig: flags.kubeconfig, context: flags.kubeconfigContext, namespace, flags }
        : { kubeconfig: endpoint.file, context: endpoint.context, namespace, flags },
      target: { kubeconfig: toKubeconfig, context: toKubeconfigContext },
    },
  ).finally(jq.close);
}

const command = new Command('move')
  .description('move Clusters to another management cluster, in plan order; it is safe to interrupt')
  .option('--kubeconfig <file>', `the source's kubeconfig (${KUBECONFIG_HELP})`)
  .option('--kubeconfig-context <name>', "the source's context (default: the current one)")
  .option('--to-kubeconfig <file>', "the target's kubeconfig")
  .option('--to-kubeconfig-context <name>', "the target's context (default: the current one)")
  .option('-n, --namespace <name>', "the namespace to move (default: the context's)")
  .addOption(
    new Option('--to-directory <dir>', 'write a backup instead; the folder has to be new or empty').conflicts([
      'toKubeconfig',
      'fromDirectory',
      'resume',
    ]),
  )
  .addOption(new Option('--from-directory <dir>', 'restore a backup instead').conflicts('kubeconfig'))
  .addOption(selectorOption().conflicts(['toDirectory', 'fromDirectory']))
  .addOption(batchSizeOption().conflicts(['toDirectory', 'fromDirectory']));

export const moveClusters = withMutatorFlags(
  withMoveFlags(withTransferFlags(command, `${CONCURRENCY}, and 1 from a backup`)),
).action(async (flags: Flags) => exitSoon(await run(flags, command.parent?.name() ?? '')));
