// A workspace that is still to be read: from a link, a snapshot, a file or the objects kept in this browser.
import { looksLikeWorkspace, WorkspaceError } from '../../core/workspace/document';
import { fragmentIn, fromFragment } from '../../core/workspace/link';
import type { SavedWork } from '../../core/workspace/savedWork';
import { looksLikeSnapshot } from '../../core/workspace/snapshot';
import { readKeptObjects } from './browserStorage';
import { SNAPSHOT } from './historyEntry';

export interface SerializedWorkspace {
  /** Worded to start a sentence. */
  title: string;
  inputName: string;
  /** Where to read the workspace again after a reload. */
  address?: string;
  content(): Promise<Blob>;
}

const HEAD_BYTES = 4096;

/** Undefined unless the text is a share link. */
export function fromLink(text: string): SerializedWorkspace | undefined {
  const address = fragmentIn(text);
  if (!address) return undefined;
  const content = async (): Promise<Blob> => new Blob([await fromFragment(address)]);
  return { title: 'This link', inputName: 'Shared link', address, content };
}

/** Undefined unless this page is a snapshot. */
export function workspaceInPage(): SerializedWorkspace | undefined {
  const text = SNAPSHOT;
  if (text === undefined) return undefined;
  return { title: 'This snapshot', inputName: 'Snapshot', address: 'snapshot', content: async () => new Blob([text]) };
}

/** Undefined unless the file is a workspace or a snapshot. */
export async function fromFile(name: string, blob: Blob): Promise<SerializedWorkspace | undefined> {
  const head = await blob
    .slice(0, HEAD_BYTES)
    .text()
    // PowerShell saves a command's output as UTF-16.
    .then(
      (text) => text.replace(/[\0\ufffd]/g, ''),
      () => '',
    );
  if (!looksLikeWorkspace(head) && !looksLikeSnapshot(head)) return undefined;
  return { title: name, inputName: name, content: async () => blob };
}

export function fromKeptObjects({ objectsKey, sources }: SavedWork): SerializedWorkspace | undefined {
  if (!objectsKey) return undefined;
  const content = async (): Promise<Blob> => {
    const blob = await readKeptObjects(objectsKey).catch(() => undefined);
    if (!blob) throw new WorkspaceError('is no longer in this browser. Load the manifests again');
    return blob;
  };
  return { title: 'The kept copy of the objects', inputName: sources.join(', '), content };
}
