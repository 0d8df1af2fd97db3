// Writes a backup folder. It may be a mounted volume or `.`, so it is filled in place and never renamed.

import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { UNFINISHED } from '../core';
import { causeOf } from '../core/util/errors';
import { UsageError } from './exit';
import { LOST_AND_FOUND } from './files';

/** Starts the file that marks a backup as unfinished. It is invalid YAML on purpose, so that a restore fails. */
const NOTICE = '@ This backup was not finished, so it must not be restored. It was to hold these files:';

/** The folders of a path that do not exist, the deepest first. */
const absentOn = (path: string): string[] => (existsSync(path) ? [] : [path, ...absentOn(dirname(path))]);

/** Resolves symbolic links, as far as the path exists. */
function realPathOf(path: string): string {
  const full = resolve(path);
  return existsSync(full) ? realpathSync(full) : join(realPathOf(dirname(full)), basename(full));
}

/** The files that a killed run left behind. Throws if the folder holds anything else. */
function leftoversIn(target: string): string[] {
  if (!existsSync(target)) return [];
  if (!statSync(target).isDirectory()) throw new Error('it is not a folder');
  const names = readdirSync(target).filter((name) => name !== LOST_AND_FOUND);
  const listed = names.includes(UNFINISHED) ? readFileSync(join(target, UNFINISHED), 'utf8').split('\n') : [];
  const ours = new Set([UNFINISHED, ...listed]);
  if (!names.every((name) => ours.has(name))) throw new Error('it is not an empty folder, and nothing is overwritten');
  return names;
}

/** Syncs the folder, so that the writes keep their order if the node loses power. */
function flushFolder(target: string): void {
  if (process.platform === 'win32') return;
  const descriptor = openSync(target, 'r');
  try {
    fsyncSync(descriptor);
  } catch (error) {
    // Some network file systems cannot sync a folder.
    if (!['EINVAL', 'ENOTSUP'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  } finally {
    closeSync(descriptor);
  }
}

function remove(target: string, names: Iterable<string>): void {
  for (const name of names) if (name !== UNFINISHED) rmSync(join(target, name), { force: true });
  rmSync(join(target, UNFINISHED), { force: true });
}

function removeIfEmpty(folders: readonly string[]): void {
  for (const folder of folders) if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}

function fill(target: string, files: ReadonlyMap<string, string>): void {
  const put = (name: string, text: string): void =>
    writeFileSync(join(target, name), text, { mode: 0o600, flag: 'wx', flush: true });
  const leftovers = leftoversIn(target);
  const absent = absentOn(target);
  mkdirSync(dirname(target), { recursive: true });
  mkdirSync(target, { recursive: true, mode: 0o700 });
  remove(target, leftovers);
  try {
    put(UNFINISHED, [NOTICE, ...files.keys(), ''].join('\n'));
    flushFolder(target);
    for (const [name, text] of files) put(name, text);
    flushFolder(target);
    rmSync(join(target, UNFINISHED));
    flushFolder(target);
  } catch (error) {
    // EEXIST means that another run is writing here, so the files are not ours to remove.
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') remove(target, files.keys());
    removeIfEmpty(absent);
    throw error;
  }
}

function explained(folder: string, work: (target: string) => void): void {
  try {
    work(realPathOf(folder));
  } catch (error) {
    throw new UsageError(`${folder} cannot be written: ${causeOf(error)}. Nothing was written.`);
  }
}

/** Throws if the folder cannot take a backup, so that the command fails before it does any work. */
export function checkOutputFolder(folder: string, inputs: readonly string[]): void {
  if (!folder) throw new UsageError('--to-directory is empty.');
  const place = `${realPathOf(folder)}${sep}`;
  // A subfolder would also make clusterctl refuse to restore the input.
  const input = inputs.find((path) => existsSync(path) && place.startsWith(`${realpathSync(path)}${sep}`));
  if (input) throw new UsageError(`${folder} is, or is inside, the input ${input}. Choose another folder.`);
  explained(folder, (target) => {
    if (leftoversIn(target).length > 0) return accessSync(target, constants.W_OK);
    // Only a real write shows a full disk, or a file server that refuses what the permissions allow.
    const absent = absentOn(target);
    fill(target, new Map());
    removeIfEmpty(absent);
  });
}

/** Writes all the files or none, readable by their owner only. */
export const writeOutputFolder = (folder: string, files: ReadonlyMap<string, string>): void =>
  explained(folder, (target) => fill(target, files));
