import { MAX_BYTES, OverLimit, TOO_LARGE } from './limits';

/** Stops at the size limit, since a pipe's size is not known beforehand. */
export async function readPipe(stream: AsyncIterable<Uint8Array>): Promise<Uint8Array[]> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new OverLimit(TOO_LARGE);
    chunks.push(chunk);
  }
  return chunks;
}
