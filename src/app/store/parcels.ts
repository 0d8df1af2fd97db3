// The things that hold a workspace.
import { looksLikeWorkspace, WorkspaceError } from '../../core/workspace/document';
import { fragmentIn, fromFragment } from '../../core/workspace/link';
import type { SavedWork } from '../../core/workspace/savedWork';
import { looksLikeSnapshot } from '../../core/workspace/snapshot';
import { shelvedObjects } from './shelf';
import { SNAPSHOT } from './tab';

export interface Parcel {
  /** Starts a sentence. */
  title: string;
  inputName: string;
  /** Finds it again after a reload. */
  address?: string;
  content(): Promise<Blob>;
}

const HEAD_BYTES = 4096;

/** Undefined unless the text is a share link. */
export function linkParcel(text: string): Parcel | undefined {
  const address = fragmentIn(text);
  if (!address) return undefined;
  const content = async (): Promise<Blob> => new Blob([await fromFragment(address)]);
  return { title: 'This link', inputName: 'Shared link', address, content };
}

/** Undefined unless this page is a snapshot. */
export function snapshotParcel(): Parcel | undefined {
  const text = SNAPSHOT;
  if (text === undefined) return undefined;
  return { title: 'This snapshot', inputName: 'Snapshot', address: 'snapshot', content: async () => new Blob([text]) };
}

export function parcelAt(address: string): Parcel | undefined {
  return linkParcel(address) ?? snapshotParcel();
}

/** Undefined unless the file is a workspace or a snapshot. */
export async function fileParcel(name: string, blob: Blob): Promise<Parcel | undefined> {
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

export function keptParcel({ objectsKey, sources }: SavedWork): Parcel | undefined {
  if (!objectsKey) return undefined;
  const content = async (): Promise<Blob> => {
    const blob = await shelvedObjects(objectsKey).catch(() => undefined);
    if (!blob) throw new WorkspaceError('is no longer in this browser. Load the manifests again');
    return blob;
  };
  return { title: 'The kept copy of the objects', inputName: sources.join(', '), content };
}
