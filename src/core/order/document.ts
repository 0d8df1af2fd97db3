import type { Path } from '../kube/yamlLines';
import { isMapping, type Json, type Mapping } from '../util/json';
import { type KindOrder, TIE_BREAK_NAMES } from './kindOrder';
import { faultInSelector, normalised, plainKind, type Selector, TEXT_FIELDS } from './selector';

const API_VERSION = 'moveorder/v1';
const KIND = 'KindOrder';
const KEYS = ['apiVersion', 'kind', 'name', 'first', 'last', 'First', 'Last', 'tieBreak'];
const ENTRY_FORM = 'a kind such as Secret, or a selector such as {group: apps, kind: Deployment}';

export interface Invalid {
  path: Path;
  message: string;
}

export function isInvalid(result: object): result is Invalid {
  return 'path' in result && 'message' in result;
}

/** The KindOrder file as data. With plain kinds only, its JSON decodes into Flux's `KindOrder{First, Last}`. */
export function toDocument({ name, first, last, tieBreak }: KindOrder): Mapping {
  return {
    apiVersion: API_VERSION,
    kind: KIND,
    ...(name && { name }),
    first: first.map(writeEntry),
    last: last.map(writeEntry),
    ...(tieBreak && { tieBreak }),
  };
}

export function looksLikeKindOrder(document: Json | undefined): boolean {
  return (
    isMapping(document) && (document.kind === KIND || ['first', 'last', 'First', 'Last'].some((key) => key in document))
  );
}

export function fromDocument(document: Json | undefined): KindOrder | Invalid {
  if (!isMapping(document) || (document.kind ?? KIND) !== KIND) {
    return {
      path: ['kind'],
      message: 'This is not a KindOrder. Expected "kind: KindOrder" and the lists "first" and "last".',
    };
  }
  const { apiVersion = API_VERSION, tieBreak: tieBreakName = null } = document;
  const name = document.name ?? '';
  if (apiVersion !== API_VERSION) {
    return {
      path: ['apiVersion'],
      message: `Expected apiVersion ${API_VERSION}. A newer Move Order may have written this file.`,
    };
  }
  const unknown = Object.keys(document).find((key) => !KEYS.includes(key));
  if (unknown !== undefined) {
    return {
      path: [unknown],
      message: `Unknown key "${unknown}". Expected apiVersion, kind, name, first, last or tieBreak.`,
    };
  }
  if (!looksLikeKindOrder(document))
    return { path: [], message: 'Expected the lists "first" and "last", or one of them.' };
  if (typeof name !== 'string') return { path: ['name'], message: 'The name must be text; put it in quotes.' };
  const tieBreak = TIE_BREAK_NAMES.find((known) => known === tieBreakName);
  if (tieBreakName !== null && !tieBreak) {
    return { path: ['tieBreak'], message: `Expected tieBreak to be one of ${TIE_BREAK_NAMES.join(', ')}.` };
  }
  const first = readSide(document, 'first', 'First');
  const last = readSide(document, 'last', 'Last');
  if (isInvalid(first)) return first;
  return isInvalid(last) ? last : { ...(name && { name }), first, last, ...(tieBreak && { tieBreak }) };
}

function readSide(document: Mapping, key: string, goKey: string): Selector[] | Invalid {
  if (key in document && goKey in document) return { path: [goKey], message: `Give "${key}" or "${goKey}", not both.` };
  const used = goKey in document ? goKey : key;
  const entries = document[used] ?? [];
  if (!Array.isArray(entries))
    return { path: [used], message: `Expected "${used}" to be a list, each entry ${ENTRY_FORM}.` };
  const selectors: Selector[] = [];
  for (const [index, entry] of entries.entries()) {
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
  const selector: Selector = {};
  for (const [key, value] of Object.entries(fields)) {
    const invalid = (message: string): Invalid => ({ path: [...path, key], message });
    const field = TEXT_FIELDS.find((known) => known === key);
    if (field) {
      if (typeof value !== 'string')
        return invalid(
          `Expected ${field} to be text; put it in quotes${field === 'group' ? ', "" for the core group' : ''}.`,
        );
      selector[field] = value;
    } else if (key === 'labels') {
      if (!isTextMapping(value)) return invalid('Expected labels to map keys to text, such as {tier: "1"}.');
      selector.labels = value;
    } else {
      return invalid(`Unknown selector field "${key}". Expected group, version, kind, namespace, name or labels.`);
    }
  }
  const message = faultInSelector(selector);
  return message ? { path, message } : normalised(selector);
}

function isTextMapping(value: Json): value is Record<string, string> {
  return isMapping(value) && Object.values(value).every((entry) => typeof entry === 'string');
}
