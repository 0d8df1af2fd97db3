import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Json } from '../util/json';
import { writeJson } from '../util/jsonText';

const DIGEST_BYTES = 6;

/** Makes keyed digests of the values that a dump omits. Without the key, nobody can test a guess at a value. */
export class DumpKey {
  /** Tells whether two dumps were made with one key. */
  readonly id: string;
  private readonly keyed: ReturnType<typeof hmac.create>;

  constructor(text: string) {
    this.keyed = hmac.create(sha256, utf8ToBytes(text));
    this.id = this.sign('id');
  }

  /**
   * Signs the object and the path too, so equal values get different digests. The namespace is left out, as it may be
   * renamed.
   */
  digestOf({ groupKind, name }: { groupKind: string; name: string }, path: string, value: Json): string {
    return this.sign(writeJson([groupKind, name, path, value]));
  }

  private sign(text: string): string {
    return bytesToHex(this.keyed.clone().update(utf8ToBytes(text)).digest().subarray(0, DIGEST_BYTES));
  }
}
