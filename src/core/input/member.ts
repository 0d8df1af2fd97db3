/** A file inside an archive. Its path is only ever a name: nothing is written to disk. */
export interface Member {
  path: string;
  /** Empty for a file that is not worth reading. */
  bytes: Uint8Array;
  /** Why it cannot be read. */
  fault?: string;
}
