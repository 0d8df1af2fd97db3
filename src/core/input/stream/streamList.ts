// A large dump is read a chunk at a time, so that neither its bytes nor its text are ever held whole. Items are found
// by their indentation, and parsing proves each cut.

import type { Document } from '../../kube/identify';
import { countLineBreaks, decodeText } from '../../util/text';
import { type Located, unwrap } from '../documentCollector';
import type { Meter } from '../limits';
import type { Pool } from '../pool';
import { type Step, takeStepsWith } from '../steps';
import { Cutter } from './cutter';
import { jsonList } from './jsonList';
import { Irregular, type ListFormat, type Stretch } from './listFormat';
import { SharedTexts } from './sharedTexts';
import { yamlList } from './yamlList';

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
  const items: Located[] = [];
  const texts = new SharedTexts();
  let [line, hasActions] = [1, false];
  let list: { format: ListFormat; cutter: Cutter } | undefined;
  const open = (chunk: Uint8Array): NonNullable<typeof list> => {
    const start = decodeText(chunk);
    const format = yamlList(start) ?? jsonList(start);
    if (!format) throw new Irregular();
    line += countLineBreaks(format.head);
    hasActions = format.head.includes('{{');
    return { format, cutter: new Cutter(format) };
  };
  const keep = ({ items: values, layout }: Stretch): void => {
    texts.shareIn(values);
    for (const [at, start] of layout.starts.entries())
      items.push({ value: values[at] ?? null, line: line + start.line });
    line += layout.lines;
    hasActions ||= layout.hasActions;
  };
  const advance = (done: number, objects: number): void => {
    if (done > size || objects > meter.room) throw new Irregular();
    meter.onProgress?.(done / size, objects);
  };
  async function* stepsOf(): AsyncGenerator<Step> {
    let total = 0;
    for await (const chunk of chunks) {
      list ??= open(chunk);
      for (const stretch of list.cutter.add(chunk)) yield list.format.stepFor(stretch, keep);
      total += chunk.length;
      const done = total;
      yield { take: () => advance(done, items.length) };
    }
  }
  const steps = stepsOf();
  await takeStepsWith(pool, steps).finally(() => steps.return(undefined));
  if (!list) throw new Irregular();
  const { format, cutter } = list;
  const rest = cutter.rest();
  const envelope = format.finish(rest, keep);
  const objects = unwrap({ ...envelope, items: items.map(({ value }) => value) }, 0, items);
  advance(size, objects.length);
  return {
    documents: objects.map(({ value, line }) => ({ value, line, isJson: format.isJson, chartFile: '' })),
    hasActions: hasActions || rest.includes('{{'),
  };
}
