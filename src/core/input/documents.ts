import type { Document } from '../kube/identify';
import type { Fault } from '../kube/yaml';
import { countLineBreaks } from '../util/text';
import { DocumentCollector } from './documentCollector';
import { readJsonValues } from './jsonDocuments';
import { withoutKubectlErrors } from './kubectlErrors';
import { MAX_OBJECTS, type Meter } from './limits';
import type { Pool } from './pool';
import { contentOffset, splitDocuments, type TextSpan } from './split';
import { type ReadStep, takeSteps, takeStepsWith } from './steps';
import { type YamlPiece, yamlSteps } from './yamlDocuments';

export interface Documents {
  documents: Document[];
  faults: Fault[];
}

type Piece = TextSpan & { chartFile: string };

/** The pieces that hold something. Helm prints a file of `crds/` as it is, separators included, under one heading. */
function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  let crdFile = '';
  for (const piece of splitDocuments(text)) {
    const offset = contentOffset(piece.text);
    const heading = /^# Source: (.+)$/m.exec(offset < 0 ? piece.text : piece.text.slice(0, offset))?.[1];
    if (heading) crdFile = heading.includes('/crds/') ? heading : '';
    const isCrd = (): boolean => crdFile !== '' && /^kind: ["']?CustomResourceDefinition\b/m.test(piece.text);
    if (offset >= 0) pieces.push({ ...piece, chartFile: heading ?? (isCrd() ? crdFile : '') });
  }
  return pieces;
}

function* stepsOf(pieces: readonly Piece[], collector: DocumentCollector): Generator<ReadStep> {
  let waiting: YamlPiece[] = [];
  for (const piece of pieces) {
    const offset = contentOffset(piece.text);
    const content: TextSpan = {
      text: piece.text.slice(offset),
      line: piece.line + countLineBreaks(piece.text, 0, offset),
    };
    const { chartFile } = piece;
    const asYaml = { contentLine: content.line, ...piece };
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
function prepare(source: string, meter: Meter): Documents & { steps: Iterable<ReadStep> } {
  // Files joined with `cat` each bring their own byte-order mark.
  const { text, faults } = withoutKubectlErrors(source.replaceAll('\n\ufeff', '\n'));
  const collector = new DocumentCollector(meter, text.length);
  for (const fault of faults) collector.faults.push(fault);
  const pieces = piecesOf(text);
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
