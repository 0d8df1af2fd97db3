import * as v from 'valibot';
import type { Path } from '../kube/yamlLines';
import { isMapping, type Json, type Mapping } from '../util/json';
import type { Lists, OrderFile } from './kindOrder';
import { API_VERSION, ENTRY_FORM, kindOrderSchema, LABELS_FORM, SELECTOR } from './schema';
import { faultInSelector, isGroupKind, normalisedSelector, plainKind, type Selector } from './selector';

const KIND = 'KindOrder';
const DOCUMENT = kindOrderSchema(v.custom<Json>(() => true));
type Checked = v.InferOutput<typeof DOCUMENT>;

const STAGE_FORM =
  'Flux takes a stage by API group and kind, and nothing else, as in {group: rbac.authorization.k8s.io, kind: Role}. The core group is "".';

export interface Invalid {
  path: Path;
  message: string;
}

export function isInvalid(result: object): result is Invalid {
  return 'path' in result && 'message' in result;
}

/** The schema's first issue. In a union, it is the issue of the form that the input partly matches. */
export function invalidBy([issue]: [v.BaseIssue<unknown>, ...unknown[]], above: Path = []): Invalid {
  const path = [...above, ...(issue.path ?? []).map(({ key }) => (typeof key === 'number' ? key : String(key)))];
  const inner = Array.isArray(issue.input) ? undefined : issue.issues?.find((one) => one.path);
  return inner ? invalidBy([inner], path) : { path, message: issue.message };
}

/** The KindOrder file as data. With plain kinds only, its JSON decodes into Flux's `KindOrder{First, Last}`. */
export function toDocument(order: OrderFile): Mapping {
  const { name, title, description, lanes, stage, delete: deletion } = order;
  return {
    apiVersion: API_VERSION,
    kind: KIND,
    ...(name && { name }),
    ...(title && { title }),
    ...(description && { description }),
    ...writeLists(order),
    ...(lanes && { lanes }),
    ...(stage?.length && { stage: stage.map(writeEntry) }),
    ...(deletion && { delete: deletion === 'same' ? deletion : writeLists(deletion) }),
  };
}

function writeLists({ first, last, tieBreak }: Lists): Mapping {
  return { first: first.map(writeEntry), last: last.map(writeEntry), ...(tieBreak && { tieBreak }) };
}

export function looksLikeKindOrder(document: Json | undefined): boolean {
  return (
    isMapping(document) &&
    (document.kind === KIND || ['first', 'last', 'First', 'Last', 'delete', 'stage'].some((key) => key in document))
  );
}

/** Later versions only add keys, so a file of an earlier one is read as it stands. */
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
  const { name, title, description, lanes, tieBreak } = result.output;
  const first = readSide(result.output, 'first', 'First');
  const last = readSide(result.output, 'last', 'Last');
  if (isInvalid(first)) return first;
  if (isInvalid(last)) return last;
  const stage = readStage(result.output.stage ?? []);
  if (isInvalid(stage)) return stage;
  const given = result.output.delete;
  const deletion = given && given !== 'same' ? readDeletion(given) : given;
  if (deletion && deletion !== 'same' && isInvalid(deletion)) return deletion;
  return {
    ...(name && { name }),
    ...(title && { title }),
    ...(description && { description }),
    first,
    last,
    ...(tieBreak && { tieBreak }),
    ...(lanes && { lanes }),
    ...(stage.length > 0 && { stage }),
    ...(deletion && { delete: deletion }),
  };
}

function readDeletion(given: Exclude<Checked['delete'], 'same' | null | undefined>): Lists | Invalid {
  const first = readList(given.first ?? [], ['delete', 'first']);
  const last = readList(given.last ?? [], ['delete', 'last']);
  if (isInvalid(first)) return first;
  return isInvalid(last) ? last : { first, last, ...(given.tieBreak && { tieBreak: given.tieBreak }) };
}

function readStage(entries: readonly Json[]): Selector[] | Invalid {
  const stage = readList(entries, ['stage']);
  const unfit = isInvalid(stage) ? -1 : stage.findIndex((selector) => !isGroupKind(selector));
  return unfit < 0 ? stage : { path: ['stage', unfit], message: STAGE_FORM };
}

function readSide(document: Checked, key: 'first' | 'last', goKey: 'First' | 'Last'): Selector[] | Invalid {
  if (key in document && goKey in document) return { path: [goKey], message: `Give "${key}" or "${goKey}", not both.` };
  const used = goKey in document ? goKey : key;
  return readList(document[used] ?? [], [used]);
}

function readList(entries: readonly Json[], path: Path): Selector[] | Invalid {
  const selectors: Selector[] = [];
  for (const [index, entry] of entries.entries()) {
    const selector = readEntry(entry, [...path, index]);
    if (isInvalid(selector)) return selector;
    selectors.push(selector);
  }
  return selectors;
}

export function writeEntry(selector: Selector): Json {
  return plainKind(selector) ?? { ...normalisedSelector(selector) };
}

export function readEntry(entry: Json, path: Path): Selector | Invalid {
  const fields = typeof entry === 'string' ? { kind: entry } : entry;
  if (!isMapping(fields)) return { path, message: `Expected ${ENTRY_FORM}.` };
  const result = v.safeParse(SELECTOR, fields);
  if (!result.success) return invalidBy(result.issues, path);
  // The schema accepts a list as a mapping and skips a label called "constructor", so check again.
  const { labels = {} } = fields;
  if (!isTextMapping(labels)) return { path: [...path, 'labels'], message: LABELS_FORM };
  const selector = { ...result.output, labels };
  const message = faultInSelector(selector);
  return message ? { path, message } : normalisedSelector(selector);
}

function isTextMapping(value: Json): value is Record<string, string> {
  return isMapping(value) && Object.values(value).every((entry) => typeof entry === 'string');
}
