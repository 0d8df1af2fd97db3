import { InvalidArgumentError, Option } from 'commander';

export const KUBECONFIG_HELP = 'default: KUBECONFIG, or ~/.kube/config';

/** How long a connection or a plugin that hangs may hold up the exit. */
const GRACE_MS = 1000;

export function exitSoon(code: number): void {
  process.exitCode = code;
  if (code) setTimeout(() => process.exit(), GRACE_MS).unref();
}

const MAX_CONCURRENCY = 200;

export function concurrencyOption(usual: string): Option {
  return new Option(
    '--concurrency <number>',
    `how many objects of one weight and kind may go together (default: ${usual})`,
  ).argParser((text) => {
    if (!/^[1-9]\d*$/.test(text) || Number(text) > MAX_CONCURRENCY)
      throw new InvalidArgumentError(`Give a number from 1 to ${MAX_CONCURRENCY}.`);
    return Number(text);
  });
}
