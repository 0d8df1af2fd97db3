import type { Document } from '../kube/identify';
import type { Fault } from '../kube/yaml';
import { countLineBreaks } from '../util/text';
import { DocumentCollector } from './documentCollector';
import { readJsonValues } from './jsonDocuments';
import { MAX_OBJECTS, type Meter } from './limits';
import { contentOffset, splitDocuments, type TextSpan } from './split';
import { YamlDocuments } from './yamlDocuments';

export interface Documents {
  documents: Document[];
  faults: Fault[];
}

/** Every document in a file, with Lists unwrapped, and a fault for each part that cannot be parsed. */
export function readDocuments(source: string, meter: Meter = { room: MAX_OBJECTS }): Documents {
  // Files joined with `cat` each bring their own byte-order mark.
  const text = source.replaceAll('\n\ufeff', '\n');
  const collector = new DocumentCollector(meter, text.length);
  const yaml = new YamlDocuments(collector);
  const pieces = splitDocuments(text).filter((piece) => contentOffset(piece.text) >= 0);
  collector.expect(pieces.length);
  for (const piece of pieces) {
    const offset = contentOffset(piece.text);
    const content: TextSpan = {
      text: piece.text.slice(offset),
      line: piece.line + countLineBreaks(piece.text, 0, offset),
    };
    const chartFile = /^# Source: (.+)$/m.exec(piece.text.slice(0, offset))?.[1] ?? '';
    if (/^[{[]/.test(content.text)) {
      yaml.flush();
      if (readJsonValues(content, chartFile, collector)) continue;
    }
    yaml.add({ contentLine: content.line, chartFile, ...piece });
  }
  yaml.flush();
  return { documents: collector.documents, faults: collector.faults };
}
