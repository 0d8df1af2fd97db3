import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  chownSync,
  existsSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseYaml, writeYaml } from '../core/kube/yaml';
import { causeOf } from '../core/util/errors';
import { isMapping, type Json, listAt, sameData, textAt, valueAt } from '../core/util/json';

export class KubeconfigError extends Error {}

export function readKubeconfig(path: string): { text: string; document: Json } {
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch (error) {
    throw new KubeconfigError(
      `${path ? `The kubeconfig ${path}` : 'The kubeconfig'} cannot be read: ${causeOf(error)}.`,
    );
  }
  // The client library's error would quote the lines around a fault, which may hold keys.
  const parsed = parseYaml(text);
  if (parsed.fault) throw new KubeconfigError(`${path}:${parsed.fault.line}: Cannot be parsed: ${parsed.fault.cause}.`);
  return { text, document: parsed.values[0] ?? {} };
}

/** The raw entry, including the keys that the client library drops. */
export function entryIn(document: Json, kind: 'cluster' | 'user', name: string): Json | undefined {
  const entry = listAt(document, `${kind}s`).find((one) => textAt(one, 'name') === name);
  return entry && (valueAt(entry, kind) ?? {});
}

export const providerConfigIn = (document: Json, user: string): Json | undefined =>
  valueAt(entryIn(document, 'user', user), 'auth-provider', 'config');

/** kubectl holds this file while it writes. */
export const lockOf = (path: string): string => `${path}.lock`;

const LOCK_PATIENCE_MS = 2000;

export async function becomesUnlocked(path: string): Promise<boolean> {
  const end = Date.now() + LOCK_PATIENCE_MS;
  while (existsSync(lockOf(path)) && Date.now() < end) await sleep(50);
  return !existsSync(lockOf(path));
}

function succeeds(action: () => void): boolean {
  try {
    action();
    return true;
  } catch (error) {
    // On a full disk, falling back to a write in place would truncate the file.
    if (/^(ENOSPC|EDQUOT)$/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    return false;
  }
}

/** Replaces the file atomically. A mounted or hard-linked file can only be written in place. */
function replaceFile(path: string, text: string): void {
  const real = realpathSync(path);
  const { mode, uid, gid, nlink } = statSync(real);
  const draft = `${real}.${randomUUID()}`;
  const swap = (): void => {
    writeFileSync(draft, text, { mode: 0o600, flag: 'wx', flush: true });
    chownSync(draft, uid, gid);
    chmodSync(draft, mode);
    renameSync(draft, real);
  };
  try {
    if (nlink > 1 || !succeeds(swap)) writeFileSync(real, text);
  } finally {
    rmSync(draft, { force: true });
  }
}

function withTokens(path: string, user: string, tokens: Record<string, string>): string {
  const { text, document } = readKubeconfig(path);
  const config = providerConfigIn(document, user);
  if (!isMapping(config)) throw new Error(`the user ${user} is gone from it`);
  // Comments and layout stay, if swapping the old tokens for the new ones is all that it takes.
  let edited = text;
  for (const [key, token] of Object.entries(tokens)) edited = edited.replace(textAt(config, key), () => token);
  Object.assign(config, tokens);
  const parsed = parseYaml(edited);
  return !parsed.fault && sameData(parsed.values[0], document) ? edited : writeYaml(document);
}

/** Saves new `auth-provider` tokens, even if the file stays locked, because the old ones no longer work. */
export async function storeTokens(path: string, user: string, tokens: Record<string, string>): Promise<void> {
  await becomesUnlocked(path);
  const holdsLock = succeeds(() => writeFileSync(lockOf(path), '', { flag: 'wx' }));
  try {
    replaceFile(path, withTokens(path, user, tokens));
  } finally {
    if (holdsLock) rmSync(lockOf(path), { force: true });
  }
}
