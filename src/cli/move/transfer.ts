import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Host, Outcome } from '../../cluster';
import { shellCommand } from '../../core/util/shell';
import { isConfirmed } from '../confirm';
import { EXIT_FINDINGS } from '../exit';
import { drawLine } from '../progress';
import { onInterrupt } from '../signals';
import { type CommandLine, waysBack, withUnchecked } from './afterwards';
import type { Reporter } from './reporter';

/** After Ctrl-C, how long a request that hangs may hold up the end. */
const GRACE_MS = 5000;
/** A backup still has to unpause every Cluster. */
const BACKUP_GRACE_MS = 300_000;

/** This run's command line, with `--resume` or `--rollback` in place of its own mode. */
function commandFor(program: string, intent: string, isUnpausing: boolean): string {
  const dropped = ['--resume', '--rollback', '--dry-run', ...(isUnpausing ? ['--keep-paused'] : [])];
  const words = process.argv.slice(2).filter((word) => !dropped.includes(word));
  const reminder = words.includes('-') ? ' # with the same standard input' : '';
  return `${program} ${shellCommand(...words.toSpliced(words.includes('--') ? words.indexOf('--') : words.length, 0, `--${intent}`))}${reminder}`;
}

/** Returns the exit code. A backup has no `question`. */
export async function runTransfer(
  start: (host: Host) => Promise<Outcome>,
  question: string | undefined,
  reporter: Reporter,
  route: CommandLine,
): Promise<number> {
  const stop = new AbortController();
  let stopListening: (() => void) | undefined;
  const hasHung = new Promise<Outcome>((resolve) => {
    const message = 'Interrupted, with requests unanswered.';
    const outcome: Outcome = { result: 'stopped', isSuccess: false, message, next: [question ? 'resume' : 'rollback'] };
    stop.signal.addEventListener('abort', () =>
      resolve(sleep(question ? GRACE_MS : BACKUP_GRACE_MS, outcome, { ref: false })),
    );
  });
  const confirm = async (): Promise<boolean> => {
    if (stopListening) return true;
    if (question && !reporter.flags.yes && !(await isConfirmed(question))) return false;
    stopListening = onInterrupt((signal) => {
      reporter.say(
        'Stopping once the requests under way are answered. A second Ctrl-C stops at once, and is safe too.',
      );
      stop.abort(signal);
    });
    return true;
  };
  // Listen for signals now: as a container's PID 1, the backup would ignore SIGTERM and go on to pause the Clusters.
  if (!question) await confirm();
  // A reader such as `tee` may exit first, and the broken pipe must not stop the run.
  for (const stream of [process.stdout, process.stderr]) stream.removeAllListeners('error').on('error', () => {});
  try {
    const outcome = await Promise.race([start({ listener: reporter.listener, confirm, stop: stop.signal }), hasHung]);
    const { isSuccess, next } = outcome;
    const purposeOf = (intent: string): string => (isSuccess ? 'unpause' : intent === 'resume' ? 'go on' : 'go back');
    reporter.end(reporter.flags.wait ? outcome : withUnchecked(outcome, route), [
      ...waysBack(outcome, route),
      ...next.map((intent) => [`To ${purposeOf(intent)}, run:`, commandFor(route.program, intent, isSuccess)] as const),
    ]);
    if (isSuccess) return 0;
    return stop.signal.aborted ? 128 + constants.signals[stop.signal.reason as NodeJS.Signals] : EXIT_FINDINGS;
  } finally {
    stopListening?.();
    drawLine('');
  }
}
