import { isMapping, type Json, type Mapping } from './json';
import type { Manifest } from './object';

const MASK = '••••••••';

/** These annotations hold a whole copy of the object, values included. */
const COPIES = /last-applied|\/original$|\/applied$/;

/** The manifest as it may be shown: no `managedFields`, and a Secret's keys without their values. */
export function redacted({ body, kind }: Manifest): Mapping {
  const { managedFields: _, ...metadata } = isMapping(body.metadata) ? body.metadata : {};
  const shown: Mapping = { ...body, metadata };
  if (kind !== 'Secret') return shown;
  for (const key of ['data', 'stringData']) {
    const values = body[key];
    if (values !== undefined && values !== null) shown[key] = isMapping(values) ? masked(values, () => true) : MASK;
  }
  if (isMapping(metadata.annotations)) {
    const isCopy = (key: string, value: Json): boolean =>
      COPIES.test(key) || isMapping(value) || (typeof value === 'string' && /"(data|stringData)"\s*:/.test(value));
    metadata.annotations = masked(metadata.annotations, isCopy);
  }
  return shown;
}

/** A value this short would be found in words that have nothing to do with it. */
const MIN_SOUGHT_LENGTH = 4;

/** For text that a program wrote about an object. jq also quotes the start of a value, as in `string ("aHVud...)`. */
export function withoutSecretValues(text: string, { kind, body }: Manifest): string {
  if (kind !== 'Secret') return text;
  const values = [body.data, body.stringData].flatMap((some) => (isMapping(some) ? Object.values(some) : []));
  const sought = values
    .flatMap((value) => String(value).split('\n'))
    .filter((line) => line.length >= MIN_SOUGHT_LENGTH);
  return sought
    .reduce((safe, line) => safe.replaceAll(line, MASK), text)
    .replace(/\b(string|object|array) \(.*?\)/g, `$1 (${MASK})`);
}

function masked(values: Mapping, isSecret: (key: string, value: Json) => boolean): Mapping {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, isSecret(key, value) ? MASK : value]));
}
