// Recognises the app's own exports, which are often dropped back on it together with manifests.
import { importPipeline } from '../store/mutators';
import { importReferences } from '../store/references';
import type { DialogRequest, Notice } from '../store/session';
import type { BlobFile } from '../store/workspace';

const MAX_BYTES = 300_000;

/** Matches only a top-level `kind`, since an indented one is inside a manifest. */
const hasKind = (kind: string, text: string): boolean =>
  new RegExp(`^(\\{[^{]*)?"?kind"?:\\s*["']?${kind}\\b`, 'm').test(text);

export interface Taken {
  notice?: Notice;
  dialog?: DialogRequest;
}

/** Imports References, mutators or an order, and returns what to show. Undefined for any other file. */
export async function takeOwnFile({ path, blob, inFolder }: BlobFile): Promise<Taken | undefined> {
  if (inFolder || blob.size > MAX_BYTES) return undefined;
  const text = await blob.text().catch(() => '');
  if (hasKind('MutatorPipeline', text)) return { notice: await importPipeline(path, blob) };
  if (hasKind('References', text) && !/^metadata:/m.test(text)) return { notice: await importReferences(path, blob) };
  const isOrder = /\bkind"?:\s*"?KindOrder\b/.test(text) && !/\bmetadata"?:/.test(text);
  return isOrder ? { dialog: { name: 'import', text } } : undefined;
}
