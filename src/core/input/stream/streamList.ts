// A large dump is read a chunk at a time, so that it is never held whole. Items are found by their indentation,
// and a wrong cut shows up as a parse failure.

import { causeOf } from '../../util/errors';
import { decodeText } from '../../util/text';
import type { Meter } from '../limits';
import type { Pool } from '../pool';
import type { Reading } from '../read';
import { type ReadStep, takeSteps, takeStepsWith } from '../steps';
import { Cutter } from './cutter';
import { DumpReading } from './dumpReading';
import { jsonList } from './jsonList';
import { Irregular, type ListForm } from './listForm';
import { yamlList } from './yamlList';

export interface ChunkedFile {
  path: string;
  size: number;
  chunks: AsyncIterable<Uint8Array>;
}

/** Reading the file failed. The message is the cause. */
export class Unreadable extends Error {}

async function* chunksOf({ chunks }: ChunkedFile): AsyncGenerator<Uint8Array, undefined> {
  try {
    yield* chunks;
  } catch (error) {
    throw new Unreadable(causeOf(error));
  }
}

function formOf(firstChunk: Uint8Array | undefined): ListForm {
  const start = firstChunk ? decodeText(firstChunk) : '';
  const list = yamlList(start) ?? jsonList(start);
  if (!list) throw new Irregular();
  return list;
}

/** The reading of a file that is one sound List from a cluster, within the limit. Otherwise it throws `Irregular`. */
export async function streamList(file: ChunkedFile, meter: Meter, pool: Pool): Promise<Reading> {
  const chunks = chunksOf(file);
  try {
    const first = await chunks.next();
    const list = formOf(first.value);
    const [cutter, dump] = [new Cutter(list), new DumpReading(file.path, list)];
    const advance = (done: number): void => {
      // A file that is heading for the limit goes to the general reader, which counts objects without parsing them.
      if (done > file.size || dump.count * file.size > meter.room * done) throw new Irregular();
      meter.onProgress?.(done / file.size, dump.count);
    };
    async function* steps(): AsyncGenerator<ReadStep> {
      let done = 0;
      for (let next = first; !next.done; next = await chunks.next()) {
        for (const stretch of cutter.add(next.value)) yield dump.stepFor(decodeText(stretch));
        done += next.value.length;
        advance(done);
      }
      yield dump.stepFor(list.lastStretch(cutter.rest()));
    }
    // No worker parses JSON, so text that is read ahead would only take up memory.
    if (list.isJson) for await (const step of steps()) takeSteps([step]);
    else await takeStepsWith(pool, steps());
    advance(file.size);
    return dump.finish(list.head + cutter.rest());
  } finally {
    await chunks.return(undefined);
  }
}
