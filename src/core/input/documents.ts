import type { Document } from '../kube/identify';
import type { Fault } from '../kube/yaml';
import { countLineBreaks } from '../util/text';
import { DocumentCollector } from './documentCollector';
import { readJsonValues } from './jsonDocuments';
import { MAX_OBJECTS, type Meter } from './limits';
import type { Pool } from './pool';
import { contentOffset, splitDocuments, type TextSpan } from './split';
import { type Step, takeSteps, takeStepsWith } from './steps';
import { type YamlPiece, yamlSteps } from './yamlDocuments';

export interface Documents {
  documents: Document[];
  faults: Fault[];
}

function* stepsOf(pieces: readonly TextSpan[], collector: DocumentCollector): Generator<Step> {
  let waiting: YamlPiece[] = [];
  for (const piece of pieces) {
    const offset = contentOffset(piece.text);
    const content: TextSpan = {
      text: piece.text.slice(offset),
      line: piece.line + countLineBreaks(piece.text, 0, offset),
    };
    const chartFile = /^# Source: (.+)$/m.exec(piece.text.slice(0, offset))?.[1] ?? '';
    const asYaml = { contentLine: content.line, chartFile, ...piece };
    if (!/^[{[]/.test(content.text)) {
      waiting.push(asYaml);
      continue;
    }
    yield* yamlSteps(waiting, collector);
    waiting = [];
    yield { take: () => readJsonValues(content, chartFile, collector) || takeSteps(yamlSteps([asYaml], collector)) };
  }
  yield* yamlSteps(waiting, collector);
}

/** The steps of reading a text, and the lists that they fill. */
function prepare(source: string, meter: Meter): Documents & { steps: Iterable<Step> } {
  // Files joined with `cat` each bring their own byte-order mark.
  const text = source.replaceAll('\n\ufeff', '\n');
  const collector = new DocumentCollector(meter, text.length);
  const pieces = splitDocuments(text).filter((piece) => contentOffset(piece.text) >= 0);
  collector.expect(pieces.length);
  return { steps: stepsOf(pieces, collector), documents: collector.documents, faults: collector.faults };
}

/** Every document in a file, with Lists unwrapped, and a fault for each part that cannot be parsed. */
export function readDocuments(source: string, meter: Meter = { room: MAX_OBJECTS }): Documents {
  const { steps, ...read } = prepare(source, meter);
  takeSteps(steps);
  return read;
}

export async function readDocumentsWith(pool: Pool, source: string, meter: Meter): Promise<Documents> {
  const { steps, ...read } = prepare(source, meter);
  await takeStepsWith(pool, steps);
  return read;
}
