// A dump keeps an object's structure, but omits each value that could be a credential. Keyed digests still let two
// objects be compared. The key is not in the dump, so no password can be guessed from a digest.

import { sortedBy } from '../util/collections';
import type { Json, Mapping } from '../util/json';
import { isMapping, merged, textAt, valueAt } from '../util/json';
import { parseJson, writeJson } from '../util/jsonText';
import type { DumpKey } from './dumpKey';
import type { Steps } from './fieldPath';
import { spellPath } from './fieldPath';
import { CRD, SECRET } from './kinds';
import type { Manifest } from './object';
import { isNameLike, OMITTED } from './object';
import type { Shape } from './pick';
import { picked } from './pick';
import { lacksValues } from './secretValues';

/** Set on each object with omitted values. It holds the key's id, and a digest for each path. */
export const OMITTED_ANNOTATION = 'moveorder/omitted';

export const hasOmissions = (object: Manifest): boolean =>
  OMITTED_ANNOTATION in object.annotations || lacksValues(object);

/** Text that is always kept: a version, a timestamp, or a controller's feature gates. */
const HARMLESS_TEXT = /^(|v\d+\.\d+\.\d+|\d{4}-\d\d-\d\dT[\d:.]+Z|--feature-gates=(\w+=(true|false|t|f|0|1),?)+)$/i;
/** A longer number could be a PIN. */
const HARMLESS_BELOW = 1000;
/** A name, a host or an image. A script, an assignment, and a URL with a password or a query do not fit. */
const NAME = /^[\w.:/*+[\]-]+(@sha256:[\da-f]+)?$/;
/** A key that is data and not a field's name, such as a URL or a token. */
const ODD_KEY = /[^\w./$-]|(?=[a-z]*\d)[a-z\d]{16}/i;

const isHarmless = (value: Json): boolean =>
  typeof value === 'string'
    ? HARMLESS_TEXT.test(value)
    : typeof value === 'number'
      ? Math.abs(value) < HARMLESS_BELOW
      : typeof value !== 'bigint';

const isSecretData = ({ groupKind }: Manifest, [root]: Steps): boolean =>
  groupKind === SECRET && (root === 'data' || root === 'stringData');

const isCompared = ([root]: Steps): boolean => root !== 'metadata' && root !== 'status';

/** The API server allows only names as the keys of metadata and data. */
const oddKeysOf = (mapping: Mapping, [root]: Steps): string[] =>
  /^(metadata|data|binaryData|stringData)$/.test(String(root))
    ? []
    : Object.keys(mapping).filter((key) => key !== OMITTED && ODD_KEY.test(key));

const inKeyOrder = (value: Json): Json =>
  isMapping(value)
    ? sortedBy(Object.entries(value), ([key]) => key).map(([key, item]) => [key, inKeyOrder(item)])
    : Array.isArray(value)
      ? value.map(inKeyOrder)
      : value;

/** The entries under these keys as one value, which is omitted and compared as a whole. */
const entriesAsText = (mapping: Mapping, keys: readonly string[]): string =>
  writeJson(inKeyOrder(Object.fromEntries(keys.map((key) => [key, mapping[key] ?? null]))));

/** The body with only the values that the shapes keep, and those that cannot be a credential. `isName` knows the dumped objects. */
export function withOmissions(
  object: Manifest,
  shapes: readonly Shape[],
  isName: (text: string) => boolean,
  key: DumpKey | undefined,
): Json {
  const fits = (value: Json): boolean =>
    typeof value !== 'string' || (isNameLike(value) && NAME.test(value)) || isName(value);
  const isAllowed = (value: Json, own: readonly Shape[]): boolean =>
    own.some(({ keeps }) => keeps === 'text' || (keeps === 'value' && fits(value)));
  const digests: Mapping = {};
  let hasOmitted = false;
  const omit = (value: Json, steps: Steps): string => {
    hasOmitted = true;
    const path = spellPath(steps);
    if (key && isCompared(steps) && value !== OMITTED) digests[path] = key.digestOf(object, path, value);
    return OMITTED;
  };
  const visit = (value: Json, own: readonly Shape[], steps: Steps): Json => {
    const below = (step: string, index?: number): Shape[] => own.flatMap((shape) => shape.below(step, index));
    if (Array.isArray(value)) return value.map((item, index) => visit(item, below('[]', index), [...steps, index]));
    if (!isMapping(value)) {
      const isKept = isSecretData(object, steps) ? !value : isHarmless(value) || isAllowed(value, own);
      return isKept ? value : omit(value, steps);
    }
    const odd = oddKeysOf(value, steps);
    const entries = Object.entries(value)
      .filter(([name, item]) => !odd.includes(name) || picked(item, below(name)) !== undefined)
      .map(([name, item]) => [name, visit(item, below(name), [...steps, name])]);
    if (odd.length > 0) entries.push([OMITTED, omit(entriesAsText(value, odd), [...steps, OMITTED])]);
    return Object.fromEntries(entries);
  };
  const body = visit(object.body, shapes, []);
  const note = writeJson(key && Object.keys(digests).length > 0 ? { key: key.id, digests } : {});
  return hasOmitted ? merged(body, { metadata: { annotations: { [OMITTED_ANNOTATION]: note } } }) : body;
}

/** One of the two objects of a comparison. */
class Side {
  readonly keyId: string;
  private readonly digests: Json | undefined;
  private readonly isDumped: boolean;

  constructor(private readonly object: Manifest) {
    const note = object.hasStaleDigests ? undefined : parseJson(object.annotations[OMITTED_ANNOTATION] ?? '{}');
    this.keyId = textAt(note, 'key');
    this.digests = valueAt(note, 'digests');
    this.isDumped = hasOmissions(object);
  }

  /** A mutator may have built a value around an omitted one. */
  omits(value: Json): boolean {
    return this.isDumped && typeof value === 'string' && value.includes(OMITTED);
  }

  /** The value's digest under the key with that id, or '' if it cannot be had. */
  digestOf(value: Json, path: string, keyId: string, key: DumpKey | undefined): string {
    if (this.omits(value)) return this.keyId === keyId ? textAt(this.digests, path) : '';
    return key?.id === keyId ? key.digestOf(this.object, path, value) : '';
  }
}

function withOddKeysJoined(mapping: Mapping, steps: Steps): Mapping {
  const odd = oddKeysOf(mapping, steps);
  const rest = Object.fromEntries(Object.entries(mapping).filter(([key]) => !odd.includes(key)));
  return odd.length > 0 ? { [OMITTED]: entriesAsText(mapping, odd), ...rest } : rest;
}

export interface Comparable {
  original: Manifest;
  copy: Manifest;
  /** The paths of the omitted values that may or may not be equal. A Secret's data is not among them. */
  uncompared: string[];
}

/** Both objects, with stand-ins where either omits a value. Two stand-ins differ only if the values are known to. */
export function comparable(original: Manifest, copy: Manifest): Comparable {
  const uncompared: string[] = [];
  if (![original, copy].some(hasOmissions) || original.isCutDown || copy.isCutDown || original.version !== copy.version)
    return { original, copy, uncompared };
  const [ours, theirs] = [new Side(original), new Side(copy)];
  const visit = (a: Json, b: Json, steps: Steps): [Json, Json] => {
    if (Array.isArray(a) && Array.isArray(b)) {
      const pairs = a.slice(0, b.length).map((item, index) => visit(item, b[index] ?? null, [...steps, index]));
      return [a.map((item, at) => pairs[at]?.[0] ?? item), b.map((item, at) => pairs[at]?.[1] ?? item)];
    }
    if (isMapping(a) && isMapping(b)) {
      const isJoined = OMITTED in a || OMITTED in b;
      const [left, right] = isJoined
        ? [withOddKeysJoined(a, steps), withOddKeysJoined(b, steps)]
        : [{ ...a }, { ...b }];
      // How much of a CRD's schema a dump keeps depends on the other objects in it.
      if (original.groupKind === CRD) delete left.schema;
      for (const [key, item] of Object.entries(left)) {
        const other = valueAt(right, key);
        if (other !== undefined && isCompared([...steps, key]))
          [left[key], right[key]] = visit(item, other, [...steps, key]);
      }
      return [left, right];
    }
    // A harmless value is never omitted, so it must differ from an omitted one.
    if (!(ours.omits(a) || theirs.omits(b)) || isHarmless(a) || isHarmless(b)) return [a, b];
    const [path, { keyId }] = [spellPath(steps), ours.omits(a) ? ours : theirs];
    const first = ours.digestOf(a, path, keyId, original.dumpKey);
    const second = theirs.digestOf(b, path, keyId, original.dumpKey);
    if (first && second) return [first, second];
    // A Secret's data is compared elsewhere, by the unkeyed digest in secretValues.ts.
    if (isSecretData(original, steps)) return [a, b];
    uncompared.push(path);
    return [OMITTED, OMITTED];
  };
  const [first, second] = visit(original.body, copy.body, []) as [Mapping, Mapping];
  return { original: { ...original, body: first }, copy: { ...copy, body: second }, uncompared };
}
