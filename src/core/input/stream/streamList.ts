// A large dump is read a chunk at a time, so that neither its bytes nor its text are ever held whole. Items are found
// by their indentation, and parsing proves each cut.

import type { Document } from '../../kube/identify';
import type { Meter } from '../limits';
import type { Pool } from '../pool';
import { MAX_WHOLE_LENGTH } from '../split';
import { type Step, takeStepsWith } from '../steps';
import { openJsonList } from './jsonList';
import { Irregular, type ListReader } from './listReader';
import { openYamlList } from './yamlList';

export interface StreamedList {
  documents: Document[];
  /** It has `{{`. */
  hasActions: boolean;
}

/** The objects of a file that is one sound List, within the limit. Otherwise it throws `Irregular`. */
export async function streamList(
  chunks: AsyncIterable<Uint8Array>,
  size: number,
  meter: Meter,
  pool: Pool,
): Promise<StreamedList> {
  // One buffer for all chunks, since a copy of each would be as much garbage as the file is long.
  const buffer = new Uint8Array(MAX_WHOLE_LENGTH);
  let filled = 0;
  let list: ListReader | undefined;
  const advance = (done: number, objects: number): void => {
    if (done > size || objects > meter.room) throw new Irregular();
    meter.onProgress?.(done / size, objects);
  };
  async function* stepsOf(): AsyncGenerator<Step> {
    let total = 0;
    for await (const chunk of chunks) {
      list ??= openYamlList(chunk) ?? openJsonList(chunk);
      if (!list || filled + chunk.length > buffer.length) throw new Irregular();
      buffer.set(chunk, filled);
      filled += chunk.length;
      total += chunk.length;
      const { used, steps } = list.add(buffer.subarray(0, filled));
      buffer.copyWithin(0, used, filled);
      filled -= used;
      yield* steps;
      const [done, { items }] = [total, list];
      yield { take: () => advance(done, items.length) };
    }
  }
  const steps = stepsOf();
  await takeStepsWith(pool, steps).finally(() => steps.return(undefined));
  if (!list) throw new Irregular();
  const items = list.finish(buffer.subarray(0, filled));
  advance(size, items.length);
  const { isJson, hasActions } = list;
  return { documents: items.map(({ value, line }) => ({ value, line, isJson, chartFile: '' })), hasActions };
}
