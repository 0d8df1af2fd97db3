// The key for the digests in dumps. It stays on this machine, so that a dump can be passed on.

import { randomBytes } from 'node:crypto';
import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { lazy } from '../core/util/collections';
import { causeOf } from '../core/util/errors';
import { UsageError } from './exit';
import { tell } from './output';

const VARIABLE = 'MOVEORDER_DUMP_KEY';
/** A short key could be guessed, and the omitted values could then be guessed from their digests. */
const MIN_LENGTH = 32;

const keyFile = (): string => join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'moveorder', 'dump.key');
const randomKey = (): string => randomBytes(32).toString('base64url');

function keyFrom(text: string, origin: string): string {
  if (text.trim().length < MIN_LENGTH)
    throw new UsageError(`${origin} has to hold at least ${MIN_LENGTH} random characters.`);
  return text.trim();
}

function storedText(): string | undefined {
  try {
    return readFileSync(keyFile(), 'utf8');
  } catch {
    return undefined;
  }
}

export function keyOnHand(): string | undefined {
  const given = process.env[VARIABLE];
  if (given) return keyFrom(given, VARIABLE);
  const stored = storedText();
  return stored === undefined ? undefined : keyFrom(stored, keyFile());
}

/** Two dumps may start at once. A hard link is atomic, so only the first key is stored, and never in part. */
function storeNewKey(file: string): void {
  const draft = `${file}.${randomBytes(6).toString('hex')}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, `${randomKey()}\n`, { mode: 0o600 });
  try {
    linkSync(draft, file);
  } finally {
    rmSync(draft);
  }
}

export const keyForDumping = lazy((): string => {
  try {
    if (!keyOnHand()) storeNewKey(keyFile());
  } catch (error) {
    if (error instanceof UsageError) throw error;
    if (!keyOnHand())
      tell(
        `warning: No key could be stored (${causeOf(error)}), so what this dump omits cannot be compared with another run's. Set ${VARIABLE}.`,
      );
  }
  return keyOnHand() ?? randomKey();
});
