import * as v from 'valibot';
import type { Path } from '../kube/yamlLines';
import { isMapping, type Json, type Mapping } from '../util/json';
import type { OrderFile } from './kindOrder';
import { API_VERSIONS, ENTRY_FORM, kindOrderSchema, LABELS_FORM, SECOND_VERSION_KEYS, SELECTOR } from './schema';
import { faultInSelector, normalised, plainKind, type Selector } from './selector';

const KIND = 'KindOrder';
const DOCUMENT = kindOrderSchema(v.custom<Json>(() => true));

export interface Invalid {
  path: Path;
  message: string;
}

export function isInvalid(result: object): result is Invalid {
  return 'path' in result && 'message' in result;
}

/** The first complaint of a schema that words its own. */
export function invalidBy([{ path, message }]: [v.BaseIssue<unknown>, ...unknown[]], above: Path = []): Invalid {
  return { path: [...above, ...(path ?? []).map(({ key }) => (typeof key === 'number' ? key : String(key)))], message };
}

/** The KindOrder file as data. With plain kinds only, its JSON decodes into Flux's `KindOrder{First, Last}`. */
export function toDocument({ name, title, description, first, last, tieBreak, lanes }: OrderFile): Mapping {
  return {
    apiVersion: API_VERSIONS[title || description ? 1 : 0],
    kind: KIND,
    ...(name && { name }),
    ...(title && { title }),
    ...(description && { description }),
    first: first.map(writeEntry),
    last: last.map(writeEntry),
    ...(tieBreak && { tieBreak }),
    ...(lanes && { lanes }),
  };
}

export function looksLikeKindOrder(document: Json | undefined): boolean {
  return (
    isMapping(document) && (document.kind === KIND || ['first', 'last', 'First', 'Last'].some((key) => key in document))
  );
}

/** The second version only adds keys, so a file of the first is read as it stands. */
export function fromDocument(document: Json | undefined): OrderFile | Invalid {
  if (!isMapping(document) || (document.kind ?? KIND) !== KIND) {
    return {
      path: ['kind'],
      message: 'This is not a KindOrder. Expected "kind: KindOrder" and the lists "first" and "last".',
    };
  }
  const result = v.safeParse(DOCUMENT, document);
  if (!result.success) return invalidBy(result.issues);
  if (!looksLikeKindOrder(document))
    return { path: [], message: 'Expected the lists "first" and "last", or one of them.' };
  const { apiVersion, name, title, description, lanes, tieBreak } = result.output;
  const added = SECOND_VERSION_KEYS.find((key) => key in document);
  if (added && apiVersion === API_VERSIONS[0])
    return { path: [added], message: `The key "${added}" needs "apiVersion: ${API_VERSIONS[1]}".` };
  const first = readSide(result.output, 'first', 'First');
  const last = readSide(result.output, 'last', 'Last');
  if (isInvalid(first)) return first;
  if (isInvalid(last)) return last;
  return {
    ...(name && { name }),
    ...(title && { title }),
    ...(description && { description }),
    first,
    last,
    ...(tieBreak && { tieBreak }),
    ...(lanes && { lanes }),
  };
}

function readSide(
  document: v.InferOutput<typeof DOCUMENT>,
  key: 'first' | 'last',
  goKey: 'First' | 'Last',
): Selector[] | Invalid {
  if (key in document && goKey in document) return { path: [goKey], message: `Give "${key}" or "${goKey}", not both.` };
  const used = goKey in document ? goKey : key;
  const selectors: Selector[] = [];
  for (const [index, entry] of (document[used] ?? []).entries()) {
    const selector = readEntry(entry, [used, index]);
    if (isInvalid(selector)) return selector;
    selectors.push(selector);
  }
  return selectors;
}

export function writeEntry(selector: Selector): Json {
  return plainKind(selector) ?? { ...normalised(selector) };
}

export function readEntry(entry: Json, path: Path): Selector | Invalid {
  const fields = typeof entry === 'string' ? { kind: entry } : entry;
  if (!isMapping(fields)) return { path, message: `Expected ${ENTRY_FORM}.` };
  const result = v.safeParse(SELECTOR, fields);
  if (!result.success) return invalidBy(result.issues, path);
  // The schema takes a list for a mapping, and passes over a label called "constructor".
  const { labels = {} } = fields;
  if (!isTextMapping(labels)) return { path: [...path, 'labels'], message: LABELS_FORM };
  const selector = { ...result.output, labels };
  const message = faultInSelector(selector);
  return message ? { path, message } : normalised(selector);
}

function isTextMapping(value: Json): value is Record<string, string> {
  return isMapping(value) && Object.values(value).every((entry) => typeof entry === 'string');
}
