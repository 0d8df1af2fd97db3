import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { causeOf } from '../core/util/errors';
import { UsageError } from './exit';

/** With links followed, as far as the path exists. */
function realPathOf(path: string): string {
  const full = resolve(path);
  return existsSync(full) ? realpathSync(full) : join(realPathOf(dirname(full)), basename(full));
}

/** Refuses before any work is done. */
export function checkOutputFolder(folder: string, inputs: readonly string[]): void {
  if (!folder) throw new UsageError('--to-directory is empty.');
  const target = realPathOf(folder);
  // A subfolder would also make clusterctl refuse to restore the input.
  const input = inputs.find((path) => existsSync(path) && `${target}${sep}`.startsWith(`${realpathSync(path)}${sep}`));
  if (input) throw new UsageError(`${folder} is, or is inside, the input ${input}. Choose another folder.`);
  if (existsSync(target) && !(statSync(target).isDirectory() && readdirSync(target).length === 0)) {
    throw new UsageError(`${folder} exists and is not an empty folder. Nothing is ever overwritten.`);
  }
}

/** All the files or none, readable by their owner only: they are written beside the folder, which is then put in place. */
export function writeOutputFolder(folder: string, files: ReadonlyMap<string, string>): void {
  const target = realPathOf(folder);
  let scratch: string | undefined;
  try {
    mkdirSync(dirname(target), { recursive: true });
    scratch = mkdtempSync(join(dirname(target), '.moveorder-'));
    for (const [name, text] of files) writeFileSync(join(scratch, name), text, { mode: 0o600, flag: 'wx' });
    // This replaces an empty folder, and fails on one that has gained a file meanwhile.
    renameSync(scratch, target);
  } catch (error) {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
    throw new UsageError(`${folder} cannot be written: ${causeOf(error)}. Nothing was written.`);
  }
}
