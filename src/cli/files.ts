import { readFile as readBytes, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { sortedBy } from '../core/manifest/collections';
import { isWorthReading, type Reading, readFile, unreadableFile } from '../core/manifest/read';
import { decodeText } from '../core/manifest/text';
import { causeOf } from './failure';

const STANDARD_INPUT = '-';

export async function textAtPath(path: string): Promise<string> {
  if (path !== STANDARD_INPUT) return decodeText(await readBytes(path));
  if (process.stdin.readableEnded) throw new Error('standard input can be read only once');
  return decodeText(await buffer(process.stdin));
}

/** Reads files, folders and standard input. What cannot be read becomes a problem, and the rest still loads. */
export async function readPaths(paths: readonly string[]): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const path of new Set(paths)) {
    try {
      const isFolder = path !== STANDARD_INPUT && (await stat(path)).isDirectory();
      for (const file of isFolder ? await filesIn(path) : [path]) readings.push(await readOne(file, isFolder));
    } catch (error) {
      readings.push(unreadableFile(path, causeOf(error)));
    }
  }
  return readings;
}

async function readOne(path: string, inFolder: boolean): Promise<Reading> {
  const text = isWorthReading(path, inFolder) ? await textAtPath(path).catch((error: Error) => error) : '';
  if (typeof text !== 'string') return unreadableFile(path, causeOf(text));
  return readFile({ path: path === STANDARD_INPUT ? 'standard input' : path, text, inFolder });
}

/** In byte order of their paths, as Helm reads a chart. Hidden folders such as `.git` are passed over. */
async function filesIn(root: string): Promise<string[]> {
  const files: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (!entry.isDirectory()) files.push(path);
      else if (!entry.name.startsWith('.')) folders.push(path);
    }
  }
  return sortedBy(files, String);
}
