import { decodeText } from '../util/text';
import { filesInArchive, gunzipped } from './archive';
import { MAX_BYTES, MAX_OBJECTS, OverLimit, TOO_LARGE } from './limits';
import type { Member } from './member';
import { isWorthReading, type Reading, readFile, unreadableFile } from './read';

/** A file that has not been opened yet. */
export interface RawFile {
  path: string;
  inFolder: boolean;
  /** 0 where it is not known beforehand. */
  size: number;
  /** Throws an Error whose message is the cause. */
  bytes(): Promise<Uint8Array>;
}

export interface ReadProgress {
  /** From 0 to 1. */
  share: number;
  objects: number;
}

interface Opened {
  path: string;
  inFolder: boolean;
  text(): string;
  fault?: string | undefined;
}

/** The texts in one file: its own, or its members'. Once this returns, nothing holds the bytes of a plain file. */
async function open(
  { path, inFolder, size, bytes }: RawFile,
  room: number,
): Promise<{ texts: Opened[]; size: number }> {
  if (!isWorthReading(path, inFolder)) return { texts: [{ path, inFolder, text: () => '' }], size: 0 };
  if (size > room) throw new OverLimit(TOO_LARGE);
  const packed = await bytes();
  if (packed.length > room) throw new OverLimit(TOO_LARGE);
  let content: Uint8Array;
  let members: Member[] | undefined;
  try {
    content = await gunzipped(packed, room);
    members = await filesInArchive(content, room, (inner) => isWorthReading(inner, true));
  } catch (error) {
    throw error instanceof OverLimit ? error : new Error('the archive is damaged, cut short or encrypted');
  }
  if (!members) return { texts: [plain(path, inFolder, decodeText(content))], size: content.length };
  return {
    texts: members.map((member) => inArchive(path, member)),
    size: members.reduce((sum, member) => sum + member.bytes.length, 0),
  };
}

const plain = (path: string, inFolder: boolean, text: string): Opened => ({ path, inFolder, text: () => text });

const inArchive = (archive: string, { path, bytes, fault }: Member): Opened => ({
  path: `${archive}/${path}`,
  inFolder: true,
  text: () => decodeText(bytes),
  fault,
});

/** Reads files and archives in turn. One that would pass a limit is refused whole, with those after it; those before it stay. */
export async function readFiles(
  files: readonly RawFile[],
  onProgress?: (progress: ReadProgress) => void,
): Promise<Reading[]> {
  const readings: Reading[] = [];
  const weightOf = ({ path, inFolder, size }: RawFile): number => (isWorthReading(path, inFolder) ? size : 0);
  const total = files.reduce((sum, file) => sum + weightOf(file), 0) || 1;
  const used = { bytes: 0, objects: 0, weight: 0 };
  for (const [at, file] of files.entries()) {
    const { length } = readings;
    let opened: Awaited<ReturnType<typeof open>> | undefined;
    try {
      opened = await open(file, MAX_BYTES - used.bytes);
      used.bytes += opened.size;
      const { texts } = opened;
      for (const [index, { path, inFolder, text, fault }] of texts.entries()) {
        const report = (share: number, objects: number): void =>
          onProgress?.({
            share: (used.weight + (weightOf(file) * (index + share)) / texts.length) / total,
            objects: used.objects + objects,
          });
        const reading = fault
          ? unreadableFile(path, fault)
          : readFile({ path, inFolder, text: text() }, {}, { room: MAX_OBJECTS - used.objects, onProgress: report });
        used.objects += reading.manifests.length;
        readings.push(reading);
      }
    } catch (error) {
      // Once a file is open, anything but a limit is a bug.
      if (!(error instanceof Error) || (opened && !(error instanceof OverLimit))) throw error;
      const isLimit = error instanceof OverLimit;
      const rest =
        isLimit && at + 1 < files.length ? `. The files after it (${files.length - at - 1}) were not read either` : '';
      readings.splice(length, readings.length, unreadableFile(file.path, error.message + rest));
      if (isLimit) break;
    }
    used.weight += weightOf(file);
  }
  return readings;
}
