// A large JSON dump is read a chunk at a time, so that it is never held whole. Items are found by their indentation,
// and a wrong cut shows up as a parse failure.

import { causeOf } from '../../util/errors';
import { decodeText } from '../../util/text';
import type { Meter } from '../limits';
import type { Reading } from '../read';
import { Cutter } from './cutter';
import { DumpReading } from './dumpReading';
import { Irregular } from './irregular';
import { type JsonList, jsonList, lastStretch } from './jsonList';

export interface ChunkedFile {
  path: string;
  size: number;
  chunks: AsyncIterable<Uint8Array>;
}

/** Reading the file failed. The message is the cause. */
export class Unreadable extends Error {}

async function* chunksOf({ chunks }: ChunkedFile): AsyncGenerator<Uint8Array> {
  try {
    yield* chunks;
  } catch (error) {
    throw new Unreadable(causeOf(error));
  }
}

function open(path: string, firstChunk: Uint8Array): { list: JsonList; cutter: Cutter; dump: DumpReading } {
  const list = jsonList(decodeText(firstChunk));
  return { list, cutter: new Cutter(list), dump: new DumpReading(path, list) };
}

/** The reading of a file that is one sound List from a cluster, within the limit. Otherwise it throws `Irregular`. */
export async function streamList(file: ChunkedFile, meter: Meter): Promise<Reading> {
  const advance = (done: number, objects: number): void => {
    if (done > file.size || objects > meter.room) throw new Irregular();
    meter.onProgress?.(done / file.size, objects);
  };
  let opened: ReturnType<typeof open> | undefined;
  let done = 0;
  for await (const chunk of chunksOf(file)) {
    opened ??= open(file.path, chunk);
    for (const stretch of opened.cutter.add(chunk)) opened.dump.add(decodeText(stretch));
    done += chunk.length;
    advance(done, opened.dump.count);
  }
  if (!opened) throw new Irregular();
  const { list, cutter, dump } = opened;
  const rest = cutter.rest();
  dump.add(lastStretch(rest, list));
  advance(file.size, dump.count);
  return dump.finish(list.head + rest);
}
