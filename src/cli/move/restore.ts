import { Command } from 'commander';
import { connect, openKubeconfig, REFUSED, restore } from '../../cluster';
import { prepareRestore } from '../../core';
import { exitSoon, KUBECONFIG_HELP } from '../connecting';
import { EXIT_BAD_INPUT, EXIT_FINDINGS, refuseToWrite, UsageError } from '../exit';
import { transformsOfFlags, withMutatorFlags } from '../mutators';
import { nodeJq } from '../nodeJq';
import { planPaths, withPlanFlags } from '../planning';
import { type TransferFlags, taskOf, withTransferFlags } from './flags';
import { Reporter } from './reporter';
import { runTransfer } from './transfer';

interface Flags extends TransferFlags {
  kubeconfig?: string;
  context?: string;
}

export async function restoreFrom(path: string, flags: Flags, program: string): Promise<number> {
  if (path === '-' && !flags.yes && !flags.dryRun)
    throw new UsageError('the backup comes on standard input, so no answer can. Add --yes.');
  const endpoint = await openKubeconfig(flags.kubeconfig, flags.context);
  const reporter = new Reporter(flags);
  const planned = await planPaths([path], flags);
  const jq = nodeJq();
  const prepared = await prepareRestore(planned, () => transformsOfFlags(planned, jq.run, flags)).finally(jq.close);
  if ('refusal' in prepared) refuseToWrite(prepared.refusal);
  if ('unrestorable' in prepared) {
    reporter.refuse(prepared.unrestorable);
    return EXIT_BAD_INPUT;
  }
  if ('failed' in prepared) {
    reporter.listener({ type: 'mutator-failed', mutation: prepared.failed });
    reporter.end(REFUSED);
    return EXIT_FINDINGS;
  }
  const { analysis, tally } = prepared;
  for (const line of tally) reporter.say(line);
  reporter.say(`Target:      ${endpoint.context} at ${endpoint.server}`);
  const target = { name: endpoint.context, reader: connect(endpoint, analysis.settings.references, reporter.listener) };
  const task = await taskOf(flags, analysis.assignment.move?.discovery.namespace ?? '', 1);
  const question = flags.rollback ? 'Roll this restore back?' : `Restore into ${endpoint.context}?`;
  return runTransfer((host) => restore(analysis, target, task, host), question, reporter, {
    program,
    target: { kubeconfig: flags.kubeconfig, context: flags.context },
  });
}

const command = new Command('restore')
  .description('create the objects of a clusterctl backup in a cluster, one by one in plan order')
  .argument('<path>', 'a --to-directory folder, an archive of one, or - for standard input')
  .option('--kubeconfig <file>', `the target's kubeconfig (${KUBECONFIG_HELP})`)
  .option('--context <name>', "the context in it (default: that file's current one)")
  .option('--keep-paused', 'leave Clusters and ClusterClasses paused; a later --resume unpauses them');

export const restoreBackup = withMutatorFlags(withPlanFlags(withTransferFlags(command, '1'))).action(
  async (path: string, flags: Flags) => exitSoon(await restoreFrom(path, flags, command.parent?.name() ?? '')),
);
