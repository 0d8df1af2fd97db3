import type { KubeObject } from '../kube/object';
import { type Parsed, parseOwnYaml } from '../kube/yaml';
import { lineOfPath } from '../kube/yamlLines';
import { type Json, valueAt } from '../util/json';
import { fromDocument, type Invalid, isInvalid, looksLikeKindOrder } from './document';
import { faultAt, type Imported, type ImportedOrder } from './imported';
import { fromFluxFlag, looksLikeFluxFlag } from './importFlux';
import { fromGo, looksLikeGo } from './importGo';
import { fromKustomization, looksLikeKustomization } from './importKustomize';
import { fromVelero, looksLikeVelero } from './importVelero';
import type { KindOrder } from './kindOrder';
import { mistakeIn } from './mistakes';
import { type Selector, selectorText } from './selector';

/** Reads a KindOrder in YAML or JSON, and no other format. */
export function readKindOrder(text: string, parsed: Parsed = parseOwnYaml(text)): Imported {
  if (parsed.fault) {
    return faultAt(
      parsed.fault.line,
      `Cannot be parsed: ${parsed.fault.cause}. Expected YAML with the lists "first" and "last".`,
    );
  }
  const [document, ...more] = parsed.values.filter((value) => value !== null);
  const order = fromDocument(document);
  if (isInvalid(order)) return located(order, text);
  if (more.length > 0) return faultAt(1, `Expected one KindOrder, but this has ${more.length + 1} documents.`);
  return { order, format: 'a KindOrder', notes: mistakesIn(order, text, document) };
}

function notesOn(selector: Selector): string[] {
  const mistake = mistakeIn(selector);
  return mistake ? [`${selectorText(selector)} can match nothing. ${mistake}`] : [];
}

/** Limited, because finding each mistake's line parses the text again. */
const MAX_MISTAKES = 20;

function mistakesIn(order: KindOrder, text: string, document: Json | undefined): string[] {
  const sides = (['first', 'last'] as const).flatMap((side) => [
    { list: order[side], path: [valueAt(document, side) ? side : { first: 'First', last: 'Last' }[side]] },
    { list: typeof order.delete === 'object' ? order.delete[side] : [], path: ['delete', side] },
  ]);
  const found = [...sides, { list: order.stage ?? [], path: ['stage'] }].flatMap(({ list, path }) =>
    list.flatMap((selector, at) => notesOn(selector).map((note) => ({ path: [...path, at], note }))),
  );
  return found.slice(0, MAX_MISTAKES).map(({ path, note }) => `Line ${lineOfPath(text, path)}: ${note}`);
}

/** Adds the notes without line numbers, for formats that do not have a line for each rule. */
function withMistakes(result: Imported): Imported {
  if (result.fault) return result;
  const notes = [...result.order.first, ...result.order.last].flatMap(notesOn);
  return { ...result, notes: [...result.notes, ...notes] };
}

/** Reads a KindOrder, a kustomization's `sortOptions`, Velero's or Flux's flag, or Go source. */
export function importOrder(text: string, objects: readonly KubeObject[]): Imported {
  const parsed = parseOwnYaml(text);
  const document = parsed.fault ? undefined : parsed.values.find((value) => value !== null);
  // Check for the flag first, since people often patch it in with a kustomization.
  if (!looksLikeKindOrder(document) && looksLikeFluxFlag(text)) return fromFluxFlag(text);
  if (looksLikeKustomization(document)) return withMistakes(located(fromKustomization(document), text));
  if (looksLikeKindOrder(document)) return readKindOrder(text, parsed);
  if (looksLikeGo(text)) return withMistakes(fromGo(text));
  return looksLikeVelero(text) ? fromVelero(text, objects) : readKindOrder(text, parsed);
}

function located(result: ImportedOrder | Invalid, text: string): Imported {
  return isInvalid(result) ? faultAt(lineOfPath(text, result.path), result.message) : result;
}
