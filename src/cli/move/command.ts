import type { Command } from 'commander';
import { ApiError } from '../../cluster/client';
import { openKubeconfig } from '../../cluster/kubeconfig';
import { LivePlanner } from '../../core';
import { exitSoon } from '../connecting';
import { EXIT_FINDINGS, UsageError } from '../exit';
import { transformsOfFlags } from '../mutators';
import { nodeJq } from '../nodeJq';
import { settingsOf } from '../planning';
import { drawLine } from '../progress';
import { restoreFrom } from '../restore';
import type { MoveFlags } from './flags';
import { moveCommandLine } from './flags';
import { MoveRun } from './live';
import { Reporter } from './reporter';
import { runOnSource } from './sourceOnly';

async function run(flags: MoveFlags, program: string): Promise<number> {
  const { toKubeconfig, toKubeconfigContext, fromDirectory, toDirectory, dryRun } = flags;
  if (
    toKubeconfig === undefined &&
    toDirectory === undefined &&
    fromDirectory === undefined &&
    !(dryRun && !flags.resume && !flags.rollback)
  )
    throw new UsageError('give the target with --to-kubeconfig, or --to-directory for a backup.');
  if (fromDirectory !== undefined)
    return restoreFrom(fromDirectory, { ...flags, kubeconfig: toKubeconfig, context: toKubeconfigContext }, program);
  const source = await openKubeconfig(flags.kubeconfig, flags.kubeconfigContext, '--kubeconfig-context');
  const namespace = flags.namespace ?? source.namespace ?? 'default';
  const settings = await settingsOf({ preset: 'clusterctl', ...flags, namespace }, []);
  const jq = nodeJq();
  const planner = new LivePlanner({
    settings,
    transformsFor: (analysis, toNamespace) => transformsOfFlags(analysis, jq.run, { ...flags, toNamespace }),
  });
  const reporter = new Reporter(flags);
  const move = { flags, program, namespace, source, planner, references: settings.references, reporter };
  try {
    if (toKubeconfig === undefined) return await runOnSource(move);
    return await new MoveRun({
      ...move,
      target: await openKubeconfig(toKubeconfig, toKubeconfigContext, '--to-kubeconfig-context'),
    }).run();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    reporter.end('stopped', `error: In the source: ${error.message}.`);
    return EXIT_FINDINGS;
  } finally {
    drawLine('');
    jq.close();
  }
}

export const moveClusters = moveCommandLine().action(async (flags: MoveFlags, command: Command) => {
  // A reader such as `tee` may end first, and must not take the move with it.
  for (const stream of [process.stdout, process.stderr]) stream.removeAllListeners('error').on('error', () => {});
  exitSoon(await run(flags, command.parent?.name() ?? ''));
});
