// A large dump is read a chunk at a time, so that neither its bytes nor its text are ever held whole. Items are found
// by their indentation, and parsing proves each cut.

import { countLineBreaks, decodeText } from '../../util/text';
import type { Meter } from '../limits';
import type { Pool } from '../pool';
import type { Reading } from '../read';
import { type Step, takeStepsWith } from '../steps';
import { Cutter } from './cutter';
import { DumpReading } from './dumpReading';
import { jsonList } from './jsonList';
import { Irregular, type ListFormat } from './listFormat';
import { yamlList } from './yamlList';

export interface ChunkedFile {
  path: string;
  size: number;
  chunks: AsyncIterable<Uint8Array>;
}

function open(path: string, firstChunk: Uint8Array): { format: ListFormat; cutter: Cutter; dump: DumpReading } {
  const start = decodeText(firstChunk);
  const format = yamlList(start) ?? jsonList(start);
  if (!format) throw new Irregular();
  const dump = new DumpReading(path, format.isJson, 1 + countLineBreaks(format.head));
  return { format, cutter: new Cutter(format), dump };
}

/** The reading of a file that is one sound List from a cluster, within the limit. Otherwise it throws `Irregular`. */
export async function streamList({ path, size, chunks }: ChunkedFile, meter: Meter, pool: Pool): Promise<Reading> {
  let list: ReturnType<typeof open> | undefined;
  const advance = (done: number, objects: number): void => {
    if (done > size || objects > meter.room) throw new Irregular();
    meter.onProgress?.(done / size, objects);
  };
  async function* stepsOf(): AsyncGenerator<Step> {
    let total = 0;
    for await (const chunk of chunks) {
      list ??= open(path, chunk);
      const { format, cutter, dump } = list;
      for (const bytes of cutter.add(chunk)) yield format.stepFor(bytes, (stretch) => dump.add(stretch));
      total += chunk.length;
      const done = total;
      yield { take: () => advance(done, dump.count) };
    }
  }
  const steps = stepsOf();
  await takeStepsWith(pool, steps).finally(() => steps.return(undefined));
  if (!list) throw new Irregular();
  const { format, cutter, dump } = list;
  const rest = cutter.rest();
  dump.add(format.lastStretch(rest));
  advance(size, dump.count);
  return dump.finish(format.head + rest);
}
