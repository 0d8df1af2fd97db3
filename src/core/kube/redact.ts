import { isMapping, type Json, type Mapping, valueAt } from '../util/json';
import type { Manifest } from './object';

export const MASK = '••••••••';

/** These annotations hold a whole copy of the object, values included. */
const COPIES = /last-applied|\/original$|\/applied$/;

const isCopy = (key: string, value: Json): boolean =>
  COPIES.test(key) || isMapping(value) || (typeof value === 'string' && /"(data|stringData)"\s*:/.test(value));

export function holdsValues({ body }: Manifest): boolean {
  return [body.data, body.stringData].some((values) => isMapping(values) && Object.values(values).some(Boolean));
}

/** The manifest as it may be shown: no `managedFields`, and a Secret's keys without their values. */
export function redacted({ body, kind }: Manifest): Mapping {
  const { managedFields: _, ...metadata } = isMapping(body.metadata) ? body.metadata : {};
  const shown: Mapping = { ...body, metadata };
  if (kind !== 'Secret') return shown;
  for (const key of ['data', 'stringData']) {
    const values = body[key];
    if (values !== undefined && values !== null) shown[key] = isMapping(values) ? masked(values, () => true) : MASK;
  }
  if (isMapping(metadata.annotations)) metadata.annotations = masked(metadata.annotations, isCopy);
  return shown;
}

/** The body for rules to read. Whatever a user's rule says, no value of a Secret can become a name, or be shared. */
export function withoutSecretValues({ body, kind, annotations }: Manifest): Mapping {
  if (kind !== 'Secret') return body;
  const { data: _, stringData: __, ...rest } = body;
  const entries = Object.entries(annotations);
  const shown = entries.filter(([key, value]) => !isCopy(key, value));
  // If an annotation was not text, `annotations` is a cleaned copy, and the original may hide Secret values.
  const isAsWritten = entries.length === 0 || annotations === valueAt(body, 'metadata', 'annotations');
  if (isAsWritten && shown.length === entries.length) return rest;
  return { ...rest, metadata: { ...(body.metadata as Mapping), annotations: Object.fromEntries(shown) } };
}

/** For a diff of any kind: a last-applied annotation is one long line, which would bury every other change. */
export function withCopiesMasked(shown: Mapping): Mapping {
  const { metadata } = shown;
  if (!isMapping(metadata) || !isMapping(metadata.annotations)) return shown;
  return { ...shown, metadata: { ...metadata, annotations: masked(metadata.annotations, (key) => COPIES.test(key)) } };
}

function masked(values: Mapping, isSecret: (key: string, value: Json) => boolean): Mapping {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, isSecret(key, value) ? MASK : value]));
}
