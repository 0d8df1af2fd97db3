// Cluster API's conversion from v1beta1 to v1beta2, as far as it takes to compare an object with a converted copy.

import { isMapping, type Json, type Mapping, textAt, valueAt } from '../util/json';
import { CHANGES, type FieldChange, type ValueForm } from './conversionTable';
import { fieldsAt, stepsOfRule } from './fieldPath';
import { type Manifest, OMITTED, splitApiVersion } from './object';

/** A conversion webhook adds this annotation when it serves another version than the stored one. */
export const CONVERSION_DATA = 'cluster.x-k8s.io/conversion-data';

export const isConverted = ({ annotations }: Manifest): boolean => CONVERSION_DATA in annotations;

export const isConvertible = ({ groupKind, version }: Manifest): boolean =>
  version === 'v1beta1' && CHANGES.has(groupKind);

const UNITS: Readonly<Record<string, number>> = { h: 3600, m: 60, s: 1, ms: 1e-3, us: 1e-6, µs: 1e-6, ns: 1e-9 };
const DURATION_PART = /(\d*\.?\d+)(h|ms|m|s|us|µs|ns)/g;

/** The whole seconds in a Go duration, such as `1h30m`. */
function secondsIn(value: Json): number | undefined {
  if (typeof value !== 'string' || !['', '0'].includes(value.replace(DURATION_PART, ''))) return undefined;
  const parts = Array.from(value.matchAll(DURATION_PART), ([, count, unit = '']) => Number(count) * (UNITS[unit] ?? 0));
  return Math.trunc(parts.reduce((sum, part) => sum + part, 0));
}

function argumentsIn(value: Json): Json | undefined {
  if (!isMapping(value) || OMITTED in value) return undefined;
  return Object.keys(value)
    .sort()
    .map((name) => ({ name, value: value[name] ?? '' }));
}

/** v1beta2 refers only within the object's namespace. Any other namespace is left in, so that it shows as lost. */
function referenceIn(value: Json, form: ValueForm, home: string): Json {
  if (!isMapping(value)) return value;
  const { uid: _uid, resourceVersion: _version, fieldPath: _path, namespace, apiVersion, ...rest } = value;
  const type: Mapping =
    form === 'template'
      ? { apiVersion: apiVersion ?? null }
      : { apiGroup: splitApiVersion(textAt(value, 'apiVersion')).group };
  return { ...rest, ...type, ...(namespace && namespace !== home ? { namespace } : {}) };
}

/** The value in v1beta2. Undefined if a dump has omitted too much of it to convert. */
function valueAfter(form: ValueForm, value: Json, home: string): Json | undefined {
  if (form === 'seconds') return secondsIn(value);
  if (form === 'quantity') return typeof value === 'number' ? String(value) : value;
  if (form === 'arguments') return argumentsIn(value);
  return form === 'reference' || form === 'template' ? referenceIn(value, form, home) : value;
}

function takeOut(holder: Json, steps: readonly string[]): Json | undefined {
  const [parent, key = ''] = [valueAt(holder, ...steps.slice(0, -1)), steps.at(-1)];
  const value = valueAt(parent, key);
  if (isMapping(parent)) delete parent[key];
  return value ?? undefined;
}

function put(holder: Json, [key = '', ...rest]: readonly string[], value: Json): void {
  if (!isMapping(holder)) return;
  holder[key] = rest.length > 0 ? (holder[key] ?? {}) : value;
  if (rest.length > 0) put(holder[key], rest, value);
}

/** Applies the changes to a copy of the spec. `edit` gives each changed field's new value. */
function edited(
  manifest: Manifest,
  changes: readonly FieldChange[],
  edit: (form: ValueForm, value: Json, path: string) => Json | undefined,
): Manifest {
  const body = { ...manifest.body, spec: structuredClone(manifest.body.spec ?? {}) };
  for (const { within, from, to, form } of changes) {
    for (const { path, value: holder } of fieldsAt(body, stepsOfRule(`spec.${within}`))) {
      const value = takeOut(holder, stepsOfRule(from));
      const result = value === undefined || form === 'removed' ? undefined : edit(form, value, `${path}.${from}`);
      if (result !== undefined) put(holder, stepsOfRule(to), result);
    }
  }
  return { ...manifest, body };
}

/** A v1beta1 object as the webhooks would store it, without the fields in `unconverted`. */
export function asV1beta2(manifest: Manifest): { converted: Manifest; unconverted: string[] } {
  const unconverted: string[] = [];
  const converted = edited(manifest, CHANGES.get(manifest.groupKind) ?? [], (form, value, path) => {
    const result = valueAfter(form, value, manifest.namespace);
    if (result === undefined) unconverted.push(path);
    return result;
  });
  return { converted: { ...converted, version: 'v1beta2' }, unconverted };
}

/** A v1beta1 object after conversion to v1beta2 and back. No field moves, so paths stay as users know them. */
export function afterRoundTrip(manifest: Manifest, losesRemoved: boolean): Manifest {
  const changes = (CHANGES.get(manifest.groupKind) ?? [])
    .filter(({ form }) => (form === 'removed' ? losesRemoved : form !== 'same' && form !== 'arguments'))
    .map((one) => ({ ...one, to: one.from }));
  return edited(manifest, changes, (form, value) => valueAfter(form, value, manifest.namespace) ?? value);
}
