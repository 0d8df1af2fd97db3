import type { NewInput } from '../store/inputs';
import type { BlobFile } from '../store/workspace';

/** More files than this, picked together, are listed as one input. */
const MAX_LISTED_FILES = 5;

/** Copying a larger file would double the memory that it takes. */
const MAX_SNAPSHOT_SIZE = 20_000_000;

interface Found {
  /** Starts with the folder's name, if the file came in a folder. */
  path: string;
  file: File;
}

/** Copies a file, since the browser refuses to read one again that has changed on disk, and Undo has to. */
async function snapshot({ path, file }: Found): Promise<BlobFile> {
  const inFolder = path.includes('/');
  const isManifest = !inFolder || /(\.(ya?ml|json)|\/Kustomization)$/i.test(path);
  const blob =
    isManifest && file.size <= MAX_SNAPSHOT_SIZE
      ? await file.arrayBuffer().then(
          (bytes) => new Blob([bytes]),
          () => file,
        )
      : file;
  return { path, blob, inFolder };
}

async function toInputs(found: readonly Found[]): Promise<NewInput[]> {
  const visible = found.filter(
    ({ path }) =>
      !path
        .split('/')
        .slice(1, -1)
        .some((folder) => folder.startsWith('.')),
  );
  const files: BlobFile[] = [];
  for (const one of visible) files.push(await snapshot(one));
  const loose = files.filter(({ inFolder }) => !inFolder);
  const folderOf = ({ path }: BlobFile): string => path.slice(0, path.indexOf('/'));
  // In byte order of their paths, as the command line reads a folder.
  const inFolders = files.filter(({ inFolder }) => inFolder).sort((a, b) => (a.path < b.path ? -1 : 1));
  return [
    ...(loose.length > MAX_LISTED_FILES
      ? [{ name: `${loose.length} files`, files: loose }]
      : loose.map((file) => ({ name: file.path, files: [file] }))),
    ...[...new Set(inFolders.map(folderOf))].map((name) => ({
      name,
      files: inFolders.filter((file) => folderOf(file) === name),
    })),
  ];
}

export function inputsOfFiles(files: readonly File[]): Promise<NewInput[]> {
  return toInputs(files.map((file) => ({ path: file.webkitRelativePath || file.name, file })));
}

/** Call it during the drop event: the browser empties the transfer afterwards. */
export async function inputsOfDrop({ items }: DataTransfer): Promise<NewInput[]> {
  const found: Found[] = [];
  const folders: FileSystemEntry[] = [];
  for (const item of items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) folders.push(entry);
    else if (file) found.push({ path: file.name, file });
  }
  for (const folder of folders) {
    for (const entry of await entriesOf(folder as FileSystemDirectoryEntry)) {
      if (entry.isFile) found.push({ path: entry.fullPath.slice(1), file: await fileOf(entry as FileSystemFileEntry) });
      else if (!entry.name.startsWith('.')) folders.push(entry);
    }
  }
  return toInputs(found);
}

function fileOf(entry: FileSystemFileEntry): Promise<File> {
  return new Promise((resolve, reject) => entry.file(resolve, reject));
}

/** A reader gives a hundred entries at a time. */
async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}
