// Whether something that does not load was meant as a manifest. One typo or one cut never removes all the signs.

import { KNOWN_KINDS } from '../kube/knownKinds';
import { splitApiVersion, splitGroupKind } from '../kube/object';
import { isMapping, type Json, listAt, type Mapping, textAt } from '../util/json';

const KNOWN = Array.from(KNOWN_KINDS.keys(), splitGroupKind);
const KIND_NAMES = new Set(KNOWN.map(({ kind }) => kind.toLowerCase()));
const GROUPS = new Set(KNOWN.map(({ group }) => group).filter(Boolean));

export const isKnownKindName = (kind: string): boolean => KIND_NAMES.has(kind.toLowerCase());

/** The core group does not count, since kubeconfigs and many tools write `v1` too. */
export const hasServedGroup = (apiVersion: string): boolean => GROUPS.has(splitApiVersion(apiVersion).group);

export const isMetadataKey = (key: string): boolean =>
  /^([a-z]{0,2}etadata|metad[a-z]{1,4}|m[a-z]{3,6}ta)$/i.test(key.replace(/[^a-z]/gi, ''));
export const isContentKey = (key: string): boolean => /^(spec|data|stringData|items)$/.test(key);

const API_VERSION = /^([a-z\d.-]+\/)?v\d+((alpha|beta)\d+)?$/;

/** Whether any key holds an API version. A plain `version` does not count, since many tools have their own. */
export const hasVersionKey = (document: Mapping): boolean =>
  Object.entries(document).some(
    ([key, value]) => /^api.?version$/i.test(key) || (key !== 'version' && API_VERSION.test(textAt(value))),
  );

/** Looks at the value as well as the key, since either may have the typo. */
function isSign(key: string, value: Json): boolean {
  if (isMetadataKey(key) || isContentKey(key)) return isMapping(value) || value === null;
  if (typeof value !== 'string') return value === null && /^(apiVersion|kind)$/.test(key);
  if (/^apiVersion$/i.test(key)) return !/^\d/.test(value);
  if (/^kind$/i.test(key)) return /^[A-Z]/.test(value) || isKnownKindName(value);
  return (/^a/i.test(key) && API_VERSION.test(value)) || (/^k/i.test(key) && isKnownKindName(value));
}

/** For text that does not parse as a mapping. The first key alone is enough, since the rest may have been cut off. */
export function textHasSigns(text: string): boolean {
  const signs = [/\bapiVersion["']? *:(?! *["']?\d)/i, /\bkind["']? *: *["']?[A-Z]/, /\bmetadata["']? *:/];
  const start = text.slice(0, 10_000).replace(/^(#.*|---.*)$/gm, '');
  return (
    signs.filter((sign) => sign.test(text)).length > 1 ||
    /^[\s{["]*(a|ap|api|k|ki|kin|kind[":\s]*)?$/.test(start) ||
    /^[\s{["]*(apiV(?!ersion["']? *: *["']?\d)|kind["']? *: *["']?[A-Z])/.test(start)
  );
}

export function hasSigns(document: Json): boolean {
  if (typeof document === 'string') return textHasSigns(document);
  if (Array.isArray(document)) return document.some((item) => isMapping(item) && hasSigns(item));
  if (!isMapping(document)) return false;
  const keys = Object.keys(document);
  const signs = keys.filter((key) => isSign(key, document[key] ?? null));
  return (
    signs.length > 1 ||
    hasSigns(listAt(document, 'items')) ||
    hasServedGroup(textAt(document, 'apiVersion')) ||
    // What is left of a file that was cut short.
    (keys.length === 1 && signs.some((key) => /^(apiVersion|kind|metadata)$/.test(key))) ||
    (keys.length === 2 && document.apiVersion === 'v1')
  );
}
