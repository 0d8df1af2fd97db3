import { damaged, NEWER, WorkspaceError } from './document';

const PREFIX = '#workspace=';
/** The version of the packing: zlib, then base64url. The workspace inside has its own. */
const VERSION = 1;

/** Browsers take far more, but mail and chat programs do not. */
const MAX_LINK_LENGTH = 32_000;
const MAX_UNPACKED_BYTES = 4_000_000;

const TOO_LARGE = 'is larger than any link that Move Order makes. Ask for a workspace file instead';

/** Undefined as soon as the result passes the limit. */
async function piped(
  input: BlobPart,
  through: CompressionStream | DecompressionStream,
  limit: number,
): Promise<Blob | undefined> {
  const reader = new Blob([input]).stream().pipeThrough(through).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; size <= limit; ) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks);
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}

/** The fragment that carries this workspace, or undefined if it is too large for a link. */
export async function toFragment(text: string): Promise<string | undefined> {
  if (text.length > MAX_UNPACKED_BYTES || new Blob([text]).size > MAX_UNPACKED_BYTES) return undefined;
  const packed = await piped(text, new CompressionStream('deflate'), MAX_LINK_LENGTH);
  if (!packed) return undefined;
  const base64 = btoa(
    Array.from(new Uint8Array(await packed.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''),
  );
  const fragment = `${PREFIX}${VERSION}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
  return fragment.length <= MAX_LINK_LENGTH ? fragment : undefined;
}

/** The workspace fragment of an address, even one that a mail program has wrapped. */
export function fragmentIn(address: string): string | undefined {
  const [, fragment] = /^\s*<?(?:(?:https?|file):[^\s#]*)?(#workspace=.*)$/s.exec(address) ?? [];
  return fragment?.replace(/\s|%20|%0[AD]/gi, '').replace(/[>).,]+$/, '');
}

export async function fromFragment(fragment: string): Promise<string> {
  const [, version, data = ''] = /^(\d+)\.(.*)$/s.exec(fragment.slice(PREFIX.length)) ?? [];
  if (Number(version) > VERSION) throw new WorkspaceError(NEWER);
  if (fragment.length > MAX_LINK_LENGTH) throw new WorkspaceError(TOO_LARGE);
  const unpack = async (): Promise<Blob | undefined> => {
    const binary = atob(data.replaceAll('-', '+').replaceAll('_', '/'));
    const bytes = Uint8Array.from(binary, (char) => char.charCodeAt(0));
    return piped(bytes, new DecompressionStream('deflate'), MAX_UNPACKED_BYTES);
  };
  const unpacked = await unpack().catch(() => {
    throw damaged('it was cut short or changed on its way. Ask for it again, or for a workspace file');
  });
  if (!unpacked) throw new WorkspaceError(TOO_LARGE);
  return unpacked.text();
}
