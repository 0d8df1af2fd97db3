// Lets a resume tell that a Secret's copy was damaged after its original had been deleted.

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { CHECKSUMS } from '../clusterctl/marks';
import { spellPath } from '../kube/fieldPath';
import { SECRET } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { unexplainedWhilePaused } from '../target/rewritten';
import type { Mapping } from '../util/json';
import { isMapping, textAt, valueAt } from '../util/json';
import { parseJson } from '../util/jsonText';
import { annotating } from './content';

/** Enough to notice damage, and too little to confirm a guess at a password. */
const DIGITS = 4;
/** The share of the annotations' 256 KiB that the saved managers and the mark leave free. */
const MAX_CHARACTERS = 8 * 1024;

const checksumOf = ({ body }: KubeObject, key: string): string =>
  bytesToHex(sha256(utf8ToBytes(textAt(body, 'data', key)))).slice(0, DIGITS);

export function checksumming(sent: KubeObject): Mapping {
  const { data } = sent.body;
  if (sent.groupKind !== SECRET || !isMapping(data)) return {};
  const text = JSON.stringify(Object.fromEntries(Object.keys(data).map((key) => [key, checksumOf(sent, key)])));
  return text.length > MAX_CHARACTERS ? {} : annotating({ [CHECKSUMS]: text });
}

/** The keys that are not as they were sent. */
export function damagedIn(copy: KubeObject): string[] {
  const sums = parseJson(copy.annotations[CHECKSUMS] ?? '{}');
  const keys = Object.keys(isMapping(sums) ? sums : {}).filter((key) => valueAt(sums, key) !== checksumOf(copy, key));
  return unexplainedWhilePaused(
    copy,
    keys.map((key) => spellPath(['data', key])),
  );
}
