import { isMapping, type Json, textAt, valueAt } from '../util/json';
import { type Documents, readDocuments } from './documents';
import { fill, type Values } from './placeholders';

const IDENTITY_KEY = /^(name|namespace|kind|apiVersion|labels|annotations|class|\w+Name)$/;
/** A placeholder whose default is a block of YAML can parse by accident, with its first line as a key. */
const BLOCK_START = /^\$\{\w+:?[-=][^}]*$/;

/** Whether a placeholder stands in a name or a reference, where it changes the plan. */
function hasOpenIdentity(value: Json): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return Object.entries(value).some(
    ([key, item]) =>
      BLOCK_START.test(key) ||
      (typeof item === 'string' ? IDENTITY_KEY.test(key) && /^[\w.-]*\$\{/.test(item) : hasOpenIdentity(item)),
  );
}

/** Whether to fill in placeholders. Dumps and ordinary manifests have `${…}` in scripts, which must stay as it is. */
export function isTemplate(text: string, asWritten: Documents): boolean {
  return (
    text.includes('${') &&
    !asWritten.documents.some(({ value }) => textAt(value, 'metadata', 'uid')) &&
    (asWritten.faults.length > 0 || asWritten.documents.some(({ value }) => hasOpenIdentity(value)))
  );
}

/** Reads a template as clusterctl would fill it in, keeping each placeholder that has neither value nor default. */
export function readTemplate(text: string, values: Values): Documents {
  const attempt = (defaults: 'all' | 'blocks'): Documents => {
    const filled = fill(text, values, defaults);
    const { documents, faults } = readDocuments(filled.text);
    return {
      faults: faults.map((one) => ({ ...one, line: filled.lineOf(one.line) })),
      documents: documents.map((one) => ({
        ...one,
        line: filled.lineOf(one.line),
        value: withoutOpenMaps(restored(one.value, filled.restore)),
      })),
    };
  };
  const withDefaults = attempt('all');
  // A default can break the quotes around it.
  const without = withDefaults.faults.length > 0 ? attempt('blocks') : withDefaults;
  return without.faults.length < withDefaults.faults.length ? without : withDefaults;
}

function restored(value: Json, restore: (text: string) => string): Json {
  if (typeof value === 'string') return restore(value);
  if (Array.isArray(value)) return value.map((item) => restored(item, restore));
  if (!isMapping(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [restore(key), restored(item, restore)]));
}

/** `labels: ${LABELS}` stands for a mapping that is not known yet. */
function withoutOpenMaps(document: Json): Json {
  const metadata = valueAt(document, 'metadata');
  if (!isMapping(document) || !isMapping(metadata)) return document;
  const isOpen = (key: string): boolean =>
    ['labels', 'annotations'].includes(key) && textAt(metadata, key).startsWith('${');
  return { ...document, metadata: Object.fromEntries(Object.entries(metadata).filter(([key]) => !isOpen(key))) };
}
