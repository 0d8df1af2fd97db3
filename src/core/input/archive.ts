import { unpackTar } from 'modern-tar';
import { groupBy, sortedBy } from '../util/collections';
import { OverLimit, TOO_LARGE } from './limits';
import type { Member } from './member';
import { unzipped } from './zip';

const NOTHING = new Uint8Array();

function startsWith(bytes: Uint8Array, magic: string, offset = 0): boolean {
  return [...magic].every((char, at) => bytes[offset + at] === char.charCodeAt(0));
}

async function eachInflated(bytes: Uint8Array, visit: (chunk: Uint8Array) => void): Promise<void> {
  // Small pieces, because each is inflated whole and can grow a thousandfold.
  const PIECE = 16_384;
  let offset = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset >= bytes.length) return controller.close();
      controller.enqueue(bytes.slice(offset, offset + PIECE));
      offset += PIECE;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream('gzip')).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) visit(next.value);
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** Measures the size first, so that a gzip bomb is refused before its memory is allocated. */
export async function gunzipped(bytes: Uint8Array, room: number): Promise<Uint8Array> {
  if (!startsWith(bytes, '\x1f\x8b')) return bytes;
  let size = 0;
  await eachInflated(bytes, ({ length }) => {
    size += length;
    if (size > room) throw new OverLimit(TOO_LARGE);
  });
  const result = new Uint8Array(size);
  let offset = 0;
  await eachInflated(bytes, (chunk) => {
    result.set(chunk, offset);
    offset += chunk.length;
  });
  return result;
}

async function untarred(bytes: Uint8Array, isWanted: (path: string) => boolean): Promise<Member[]> {
  const entries = await unpackTar(bytes, { strict: true, filter: ({ type }) => type === 'file' });
  return entries.map(({ header: { name }, data }) => ({ path: name, bytes: (isWanted(name) && data) || NOTHING }));
}

const VELERO_VERSION_FOLDER = /(?<=(?:^|\/)resources\/[^/]+\/)v\d[^/]*\/(?=namespaces\/|cluster\/)/;

/** Velero saves an object once more under each API version. The copy outside those folders is the preferred one. */
function withoutVeleroCopies(members: readonly Member[]): Member[] {
  const rankOf = ({ path }: Member): string =>
    !VELERO_VERSION_FOLDER.test(path) ? '0' : path.includes('-preferredversion/') ? '1' : '2';
  return Array.from(
    groupBy(sortedBy(members, rankOf), ({ path }) => path.replace(VELERO_VERSION_FOLDER, '')).values(),
    ([best]) => best,
  );
}

/** The files of a zip or tar, in byte order of their paths, or undefined if the bytes are neither. */
export async function filesInArchive(
  bytes: Uint8Array,
  room: number,
  isWanted: (path: string) => boolean,
): Promise<Member[] | undefined> {
  const isZip = startsWith(bytes, 'PK\x03\x04') || startsWith(bytes, 'PK\x05\x06');
  const isTar = startsWith(bytes, 'ustar\0', 257) || startsWith(bytes, 'ustar  \0', 257);
  if (!isZip && !isTar) return undefined;
  const members = isZip ? unzipped(bytes, room, isWanted) : await untarred(bytes, isWanted);
  // macOS adds a `._` file for each real one.
  const visible = members
    .map((member) => ({ ...member, path: member.path.replaceAll('\\', '/').replace(/^(\.?\/)+/, '') }))
    .filter(({ path }) => !/(^|\/)(\._|\.[^./][^/]*\/|__MACOSX\/)/.test(path));
  return sortedBy(withoutVeleroCopies(visible), ({ path }) => path);
}
