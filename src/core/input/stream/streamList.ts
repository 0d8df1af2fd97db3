// A large dump is read a chunk at a time, so that neither its bytes nor its text are ever held whole. Items are found
// by their indentation, and parsing proves each cut.

import type { Document } from '../../kube/identify';
import { decodeText } from '../../util/text';
import type { Meter } from '../limits';
import type { Pool } from '../pool';
import { MAX_WHOLE_LENGTH, withoutInnerMarks } from '../split';
import { type Step, takeStepsWith } from '../steps';
import { openJsonList } from './jsonList';
import { Irregular, type ListReader } from './listReader';
import { openYamlList } from './yamlList';

const NEWLINE = 0x0a;
/** The first text has to reach past the head of the List. */
const FEWEST_BYTES = 500;

export interface StreamedList {
  documents: Document[];
  /** It has `{{`. */
  hasActions: boolean;
}

function joined(first: Uint8Array, second: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(first.length + second.length);
  bytes.set(first);
  bytes.set(second, first.length);
  return bytes;
}

/** Cut between lines, so that no character is cut in two. `done` counts the bytes so far. */
async function* textsOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<{ text: string; done: number }> {
  const textOf = (bytes: Uint8Array): string => withoutInnerMarks(decodeText(bytes));
  let waiting: Uint8Array = new Uint8Array();
  let done = 0;
  for await (const chunk of chunks) {
    if (waiting.length > MAX_WHOLE_LENGTH) throw new Irregular();
    done += chunk.length;
    waiting = joined(waiting, chunk);
    const end = waiting.lastIndexOf(NEWLINE) + 1;
    if (end < FEWEST_BYTES) continue;
    yield { text: textOf(waiting.subarray(0, end)), done };
    waiting = waiting.subarray(end);
  }
  yield { text: textOf(waiting), done };
}

/** The objects of a file that is one sound List, within the limit. Otherwise it throws `Irregular`. */
export async function streamList(
  chunks: AsyncIterable<Uint8Array>,
  size: number,
  meter: Meter,
  pool: Pool,
): Promise<StreamedList> {
  let list: ListReader | undefined;
  let isJson = false;
  let hasActions = false;
  const advance = (done: number, objects: number): void => {
    if (done > size || objects > meter.room) throw new Irregular();
    meter.onProgress?.(done / size, objects);
  };
  async function* stepsOf(): AsyncGenerator<Step> {
    for await (const { text, done } of textsOf(chunks)) {
      const opening = list ? { head: '', reader: list } : (openJsonList(text) ?? openYamlList(text));
      if (!opening) throw new Irregular();
      const { head, reader } = opening;
      list = reader;
      isJson ||= head.startsWith('{');
      hasActions ||= text.includes('{{');
      yield* reader.add(text.slice(head.length));
      yield { take: () => advance(done, reader.items.length) };
    }
  }
  const steps = stepsOf();
  await takeStepsWith(pool, steps).finally(() => steps.return(undefined));
  const items = list?.finish() ?? [];
  advance(size, items.length);
  return { documents: items.map(({ value, line }) => ({ value, line, isJson, chartFile: '' })), hasActions };
}
