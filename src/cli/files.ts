import { createReadStream } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { type Loaded, loadFiles, type RawFile, readPipe } from '../core';
import { sortedBy } from '../core/util/collections';
import { causeOf } from '../core/util/errors';
import { decodeText } from '../core/util/text';
import { UsageError } from './exit';
import { nodeThreads } from './nodeThreads';

const STANDARD_INPUT = '-';
/** A new file system comes with this folder, which only root can read. */
export const LOST_AND_FOUND = 'lost+found';
const CHUNK_BYTES = 256_000;

async function standardInput(): Promise<Uint8Array[]> {
  if (process.stdin.readableEnded) throw new Error('standard input can be read only once');
  return readPipe(process.stdin);
}

export async function textAtPath(path: string): Promise<string> {
  try {
    return decodeText(path === STANDARD_INPUT ? Buffer.concat(await standardInput()) : await readFile(path));
  } catch (error) {
    throw new UsageError(`${path}: Cannot be read: ${causeOf(error)}.`);
  }
}

function rawFile(path: string, inFolder: boolean, size: number, read: () => Promise<Buffer>): RawFile {
  const bytes = (): Promise<Buffer> =>
    read().catch((error: NodeJS.ErrnoException) => {
      // Only Node's errors are reworded. The core recognises its own error for the size limit by its class.
      throw error.code ? new Error(causeOf(error)) : error;
    });
  return { path, inFolder, size, bytes };
}

const failing = (path: string, inFolder: boolean, error: unknown): RawFile =>
  rawFile(path, inFolder, 0, () => Promise.reject(error));

/** A pipe can be read only once, so its chunks are kept until they are joined. A dump never needs them joined. */
async function piped(path: string, draining: Promise<Uint8Array[]>): Promise<RawFile> {
  try {
    const chunks = await draining;
    const size = chunks.reduce((sum, { length }) => sum + length, 0);
    const joined = async (): Promise<Buffer> => Buffer.concat(chunks.splice(0));
    return { chunks: () => Readable.from(chunks), ...rawFile(path, false, size, joined) };
  } catch (error) {
    return failing(path, false, error);
  }
}

async function filesAt(path: string, inFolder: boolean): Promise<RawFile[]> {
  if (path === STANDARD_INPUT && !inFolder) return [await piped('standard input', standardInput())];
  try {
    const info = await stat(path);
    if (info.isFile()) {
      const chunks = () => createReadStream(path, { highWaterMark: CHUNK_BYTES });
      return [{ chunks, ...rawFile(path, inFolder, info.size, () => readFile(path)) }];
    }
    // A pipe or a linked folder inside a folder is opened only if it is named like a manifest.
    if (inFolder) return [rawFile(path, inFolder, 0, () => readPipe(createReadStream(path)).then(Buffer.concat))];
    if (!info.isDirectory()) return [await piped(path, readPipe(createReadStream(path)))];
    const files: RawFile[] = [];
    for (const inner of await pathsIn(path)) files.push(...(await filesAt(inner, true)));
    return files;
  } catch (error) {
    return [failing(path, inFolder, error)];
  }
}

/** In byte order, as Helm reads a chart. Hidden folders such as `.git` are passed over. */
async function pathsIn(root: string): Promise<string[]> {
  const files: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (!entry.isDirectory()) files.push(path);
      else if (!entry.name.startsWith('.') && entry.name !== LOST_AND_FOUND) folders.push(path);
    }
  }
  return sortedBy(files, String);
}

/** What cannot be read becomes a problem, and the rest still loads. */
export async function readPaths(paths: readonly string[]): Promise<Loaded> {
  const files = await Promise.all([...new Set(paths)].map((path) => filesAt(path, false)));
  return loadFiles(files.flat(), nodeThreads);
}
