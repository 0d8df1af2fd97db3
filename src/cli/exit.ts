/** The verdict fails, a mutator failed, a cluster could not be dumped, or a run was refused or stopped. */
export const EXIT_FINDINGS = 1;
/** Bad usage or unreadable input. */
export const EXIT_BAD_INPUT = 2;

/** Ends the command with this message and `EXIT_BAD_INPUT`. */
export class UsageError extends Error {}

export function refuseToWrite(refusal: string): never {
  throw new UsageError(`nothing was written. ${refusal}`);
}
