// Lets Secrets be compared although a dump omits their values.

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { sortedBy } from '../util/collections';
import type { Json } from '../util/json';
import { isMapping } from '../util/json';
import { SECRET } from './kinds';
import type { Manifest } from './object';
import { OMITTED } from './object';
import { decoded } from './scrub';

export const DIGEST_ANNOTATION = 'moveorder/digest';

const PRIVATE_KEY = /PRIVATE KEY-----|client-key-data/;

const dataOf = ({ body: { data } }: Manifest): [string, Json][] =>
  sortedBy(Object.entries(isMapping(data) ? data : {}), ([key]) => key);

export const lacksValues = (object: Manifest): boolean =>
  object.groupKind === SECRET && isMapping(object.body.data) && Object.values(object.body.data).includes(OMITTED);

/** Only a Secret with a private key gets this unkeyed digest, since a password could be guessed from one. */
export function digestOf(secret: Manifest): string | undefined {
  if (lacksValues(secret)) return secret.annotations[DIGEST_ANNOTATION];
  const data = dataOf(secret);
  const hasKey = data.some(([, value]) => decoded(String(value)).some((text) => PRIVATE_KEY.test(text)));
  return hasKey ? bytesToHex(sha256(new TextEncoder().encode(JSON.stringify(data)))) : undefined;
}
