import { MAX_BYTES, OverLimit, TOO_LARGE } from './limits';

/** Collects input whose size is not known beforehand, and stops at the size limit so that memory cannot run out. */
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
