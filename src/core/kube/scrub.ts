// Masks an object's values in text that a program wrote about it, such as an error.
import { isMapping, type Json } from '../util/json';
import { parseJson } from '../util/jsonText';
import type { Manifest } from './object';
import { MASK } from './redact';

/** A shorter value would be found in words that have nothing to do with it. */
const MIN_DATA_LENGTH = 4;
const MIN_OTHER_LENGTH = 8;

const DATA_KEYS = ['data', 'stringData', 'binaryData'];
/** These say which object is meant, and an error is of little use without them. */
const NAMING_KEYS = new Set([
  'apiVersion',
  'kind',
  'name',
  'namespace',
  'labels',
  'clusterName',
  'managedFields',
  'finalizers',
  'apiGroup',
]);

export function decoded(base64: string): string[] {
  try {
    return [new TextDecoder().decode(Uint8Array.from(atob(base64), (char) => char.charCodeAt(0)))];
  } catch {
    return [];
  }
}

function dataIn(body: Json | undefined): string[] {
  if (!isMapping(body)) return [];
  const values = DATA_KEYS.flatMap((key) => (isMapping(body[key]) ? Object.values(body[key]) : [])).map(String);
  return [...values, ...values.flatMap(decoded)];
}

/** All strings in a value, including those inside embedded JSON such as a last-applied annotation. */
function textsIn(root: Json): string[] {
  const texts: string[] = [];
  const pending = [root];
  for (const value of pending) {
    if (typeof value === 'string') {
      const inner = value.startsWith('{') ? parseJson(value) : undefined;
      if (inner) pending.push(inner);
      texts.push(value, ...dataIn(inner));
    } else if (typeof value === 'object' && value !== null) {
      for (const [key, item] of Object.entries(value)) if (!NAMING_KEYS.has(key)) pending.push(item);
    }
  }
  return texts;
}

const linesOf = (values: readonly string[], least: number): string[] =>
  values.flatMap((value) => value.split('\n').map((line) => line.trim())).filter(({ length }) => length >= least);

/** jq also quotes the start of a value, as in `string ("aHVud...)`. */
function scrubberOf(lines: readonly string[]): (text: string) => string {
  const quoted = (line: string): string => JSON.stringify(line).slice(1, -1);
  const sought = lines
    .flatMap((line) => [line, quoted(line), quoted(quoted(line))])
    .sort((a, b) => b.length - a.length);
  return (text) =>
    sought
      .reduce((safe, line) => safe.replaceAll(line, MASK), text)
      .replace(/\b(string|object|array) \(.*?\)/g, `$1 (${MASK})`);
}

/** A reusable function that masks a Secret's data. For any other kind it masks nothing. */
export function secretScrubber({ kind, body }: Manifest): (text: string) => string {
  return kind === 'Secret' ? scrubberOf(linesOf(dataIn(body), MIN_DATA_LENGTH)) : (text) => text;
}

/** Masks the values of all fields, since any of them can hold a key or a bootstrap file. */
export function withoutValues(text: string, { body, name, namespace }: Manifest): string {
  const lines = [...linesOf(dataIn(body), MIN_DATA_LENGTH), ...linesOf(textsIn(body), MIN_OTHER_LENGTH)];
  // A message has to name the object anyway.
  return scrubberOf(lines.filter((line) => line !== name && line !== namespace))(text);
}
