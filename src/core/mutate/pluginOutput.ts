import { readDocuments } from '../input/documents';
import { identify } from '../kube/identify';
import type { Json } from '../util/json';

/** The one manifest that a plugin printed, or a clause on why it printed none. */
export function readPluginOutput(text: string): { body: Json } | { cause: string } {
  const { documents, faults } = readDocuments(text);
  const [[document], [junk]] = [documents, faults];
  if (junk) return { cause: `what it printed is not YAML (line ${junk.line}: ${junk.cause})` };
  if (!document) return { cause: 'it printed nothing' };
  if (documents.length > 1) return { cause: `it printed ${documents.length} documents, not one` };
  const manifest = identify(document, '');
  return typeof manifest === 'string'
    ? { cause: `what it printed is not usable. ${manifest.replace(/\.$/, '')}` }
    : { body: document.value };
}
