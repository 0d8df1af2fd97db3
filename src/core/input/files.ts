import { decodeText } from '../util/text';
import { filesInArchive, gunzipped } from './archive';
import { MAX_BYTES, MAX_OBJECTS, type Meter, OverLimit, TOO_LARGE } from './limits';
import type { Member } from './member';
import { Pool, type Threads } from './pool';
import { isWorthReading, type Reading, readFile, readFileWith, readingByName, unreadableFile } from './read';
import { Irregular } from './stream/listForm';
import { streamList, Unreadable } from './stream/streamList';

/** A file that has not been opened yet. */
export interface RawFile {
  path: string;
  inFolder: boolean;
  /** 0 where it is not known beforehand. */
  size: number;
  /** Throws an Error whose message is the cause. */
  bytes(): Promise<Uint8Array>;
  /** The same bytes in pieces, for a file that can be read more than once. */
  chunks?(): AsyncIterable<Uint8Array>;
}

export interface ReadProgress {
  /** From 0 to 1. */
  share: number;
  objects: number;
}

/** Below this many bytes, neither workers nor streaming win back what they cost to start. */
export const LARGE_INPUT = 8_000_000;
/** A shorter text has too few batches to share out. */
const SHARED_TEXT = 250_000;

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

/** Undefined for any file but a large, sound dump. */
async function streamed(
  { path, inFolder, size, chunks }: RawFile,
  meter: Meter,
  pool: Pool,
): Promise<Reading | undefined> {
  if (!chunks || size < LARGE_INPUT || readingByName(path, inFolder)) return undefined;
  try {
    return await streamList({ path, size, chunks: chunks() }, meter, pool);
  } catch (error) {
    if (error instanceof Unreadable) return unreadableFile(path, error.message);
    if (error instanceof Irregular) return undefined;
    throw error;
  }
}

async function readInTurn(
  files: readonly RawFile[],
  onProgress: ((progress: ReadProgress) => void) | undefined,
  pool: Pool,
): Promise<Reading[]> {
  const readings: Reading[] = [];
  const weightOf = ({ path, inFolder, size }: RawFile): number => (isWorthReading(path, inFolder) ? size : 0);
  const total = files.reduce((sum, file) => sum + weightOf(file), 0) || 1;
  const used = { bytes: 0, objects: 0, weight: 0, share: 0 };
  const meterOf = (file: RawFile, index = 0, texts = 1): Meter => ({
    room: MAX_OBJECTS - used.objects,
    onProgress(own, objects) {
      const share = (used.weight + (weightOf(file) * (index + own)) / texts) / total;
      // A file that could not be streamed to its end starts again.
      if (share < used.share) return;
      used.share = share;
      onProgress?.({ share, objects: used.objects + objects });
    },
  });
  const keep = (reading: Reading): void => {
    used.objects += reading.manifests.length;
    readings.push(reading);
  };
  for (const [at, file] of files.entries()) {
    const { length } = readings;
    const room = MAX_BYTES - used.bytes;
    const dump = file.size <= room ? await streamed(file, meterOf(file), pool) : undefined;
    if (dump) keep(dump);
    let opened: Awaited<ReturnType<typeof open>> | undefined;
    try {
      opened = dump ? { texts: [], size: file.size } : await open(file, room);
      used.bytes += opened.size;
      const isLarge = Math.max(total, used.bytes) >= LARGE_INPUT;
      for (const [index, { path, inFolder, text, fault }] of opened.texts.entries()) {
        const meter = meterOf(file, index, opened.texts.length);
        const input = { path, inFolder, text: text() };
        if (fault) keep(unreadableFile(path, fault));
        else if (isLarge && input.text.length >= SHARED_TEXT) keep(await readFileWith(pool, input, meter));
        else keep(readFile(input, {}, meter));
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

/** Reads files and archives in turn. One that would pass a limit is refused whole, with those after it; those before it stay. */
export function readFiles(
  files: readonly RawFile[],
  onProgress?: (progress: ReadProgress) => void,
  threads?: Threads,
): Promise<Reading[]> {
  const pool = new Pool(threads);
  return readInTurn(files, onProgress, pool).finally(() => pool.stop());
}
