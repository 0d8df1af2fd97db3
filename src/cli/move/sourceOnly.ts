import { whilePaused } from '../../cluster/backup';
import { ApiError } from '../../cluster/client';
import { type Analysis, backupFiles, idleOf, isSound, planTable, resultsOf, withIgnored } from '../../core';
import { counted, plainText } from '../../core/util/prose';
import { assertClustersExist } from '../comparing';
import { readerFor } from '../connecting';
import { EXIT_FINDINGS } from '../exit';
import { tellTrouble } from '../mutators';
import { checkOutputFolder, writeOutputFolder } from '../outputFolder';
import { onInterrupt } from '../signals';
import type { LiveMove } from './live';

/** `--dry-run` without a target, and `--to-directory`. Both are as clusterctl has them, but a dry run never pauses. */
export async function runOnSource({
  flags,
  namespace,
  source,
  planner,
  references,
  reporter,
}: Omit<LiveMove, 'target'>): Promise<number> {
  const { toDirectory, dryRun, ignore = [] } = flags;
  const reader = readerFor(source, references, reporter.listener);
  const plan = async (): Promise<Analysis> =>
    planner.plan((await reader.dump(namespace)).manifests, { clusters: flags.cluster, toNamespace: flags.toNamespace });
  const refuse = (line: string): number => {
    reporter.end('refused', `${line} Nothing was written.`.trim());
    return EXIT_FINDINGS;
  };
  if (toDirectory !== undefined) checkOutputFolder(toDirectory, []);
  reporter.say(`Source:      ${source.context} at ${source.server}, namespace ${namespace}`);
  const analysis = await plan();
  assertClustersExist(analysis);
  if (analysis.mutation?.failure) tellTrouble(analysis.mutation);
  const findings = withIgnored(analysis.review.findings, ignore);
  reporter.findings(findings);
  if (analysis.mutation?.failure || findings.some(({ severity }) => severity === 'error')) return refuse('');
  const idle = idleOf(analysis.review.context);
  if (idle) return refuse(idle.why);
  for (const { text } of analysis.review.assumptions) reporter.say(`assumed: ${plainText(text)}`);
  if (dryRun || toDirectory === undefined) {
    if (flags.output !== 'json') process.stdout.write(planTable(analysis, 'These go in this order.'));
    reporter.end('dry-run', 'The source was checked, and no target. This was a dry run, so nothing was written.');
    return 0;
  }
  const stop = new AbortController();
  const stopListening = onInterrupt(() => stop.abort(new ApiError('interrupted, and unpaused again')));
  const paused = await whilePaused(analysis.planned, reader, stop.signal, plan).finally(stopListening);
  if (!paused.mutation || !isSound(paused.mutation)) return refuse('A mutator failed.');
  const objects = resultsOf(paused, paused.mutation);
  writeOutputFolder(toDirectory, backupFiles(objects));
  reporter.end(
    'backed-up',
    `Wrote ${counted(objects.length, 'object')} to ${toDirectory}, with the values of their Secrets. The source is running again.`,
  );
  return 0;
}
