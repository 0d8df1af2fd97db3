import { unzipSync, ZipPassThrough } from 'fflate';
import { OverLimit, TOO_LARGE } from './limits';
import type { Member } from './member';

const DAMAGED = 'it is damaged or encrypted in the zip, as its CRC-32 does not match';
/** Each entry that does not inflate costs another pass over the directory. */
const MAX_FAILURES = 100;

const END_RECORD = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;

/** The CRC-32 of each entry in the directory, which fflate reads past. The offsets are from PKWARE's APPNOTE, 4.3. */
function statedChecksums(bytes: Uint8Array, count: number): number[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const short = (at: number): number => view.getUint16(at, true);
  const long = (at: number): number => view.getUint32(at, true);
  let end = bytes.length - 22;
  while (long(end) !== END_RECORD) end--;
  let at = end >= 20 && long(end - 20) === ZIP64_LOCATOR ? long(long(end - 12) + 48) : long(end + 16);
  return Array.from({ length: count }, () => {
    const checksum = long(at + 16);
    at += 46 + short(at + 28) + short(at + 30) + short(at + 32);
    return checksum;
  });
}

function checksumOf(bytes: Uint8Array): number {
  const entry = new ZipPassThrough('');
  entry.ondata = () => {};
  entry.push(bytes, true);
  return entry.crc >>> 0;
}

/** Inflates the entries, and skips damaged ones. fflate stops at a damaged entry, so it is restarted after each. */
function inflated(bytes: Uint8Array, isWanted: (path: string) => boolean): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  let at = -1;
  const take = (from: number, to: number): void => {
    at = -1;
    const some = unzipSync(bytes, { filter: ({ name }) => ++at >= from && at < to && isWanted(name) });
    for (const [name, content] of Object.entries(some)) files.set(name, content);
  };
  for (let from = 0, failures = 0; ; failures++) {
    try {
      take(from, Number.POSITIVE_INFINITY);
      return files;
    } catch (error) {
      if (failures === MAX_FAILURES) throw error;
      const failed = at;
      take(from, failed);
      from = failed + 1;
    }
  }
}

export function unzipped(bytes: Uint8Array, room: number, isWanted: (path: string) => boolean): Member[] {
  const paths: string[] = [];
  let size = 0;
  // The first pass reads the directory alone.
  unzipSync(bytes, {
    filter(entry) {
      paths.push(entry.name);
      if (isWanted(entry.name)) size += Math.max(entry.size, entry.originalSize);
      return false;
    },
  });
  if (size > room) throw new OverLimit(TOO_LARGE);
  const files = inflated(bytes, isWanted);
  // Of two entries with one name, the later counts.
  const checksums = new Map(statedChecksums(bytes, paths.length).map((checksum, at) => [paths[at], checksum]));
  return [...new Set(paths)]
    .filter((path) => !path.endsWith('/'))
    .map((path) => {
      const content = files.get(path);
      if (content && checksumOf(content) === checksums.get(path)) return { path, bytes: content };
      return { path, bytes: new Uint8Array(), ...(isWanted(path) && { fault: DAMAGED }) };
    });
}
