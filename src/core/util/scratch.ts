/** Enough for a usual batch. More is not kept. */
const KEPT_BYTES = 1_000_000;

/** Gives the same bytes again and again. In Chromium, a fresh buffer for each batch costs more than filling it. */
export function scratch(): (length: number) => Uint8Array {
  let kept: Uint8Array | undefined;
  return (length) => {
    if (length > KEPT_BYTES) return new Uint8Array(length);
    kept ??= new Uint8Array(KEPT_BYTES);
    return kept;
  };
}
