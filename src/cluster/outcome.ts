import type { Intent } from '../core/transfer/request';

/** The names of the Clusters that a move or a restore has handed to the target. */
export interface Handed {
  /** Running in the target. */
  clusters: readonly string[];
  /** Still paused, as they were in the source. */
  paused: readonly string[];
  /** Their namespace in the target. If nothing moved, it is where they would go. */
  namespace: string;
}

export interface Outcome {
  result:
    | 'moved'
    | 'restored'
    | 'backed-up'
    | 'rolled-back'
    | 'dry-run'
    | 'nothing-to-do'
    | 'refused'
    | 'stopped'
    | 'unwell';
  /** The work is done, and a reading after the last write has confirmed it. */
  isSuccess: boolean;
  message: string;
  /** What the user can run next, if the transfer is unfinished. */
  next: Intent[];
  handed?: Handed;
}

export const NOTHING_WRITTEN = 'Nothing was written.';

export const success = (result: Outcome['result'], message: string): Outcome => ({
  result,
  isSuccess: true,
  message,
  next: [],
});

export const failure = (result: Outcome['result'], message: string, next: Intent[] = []): Outcome => ({
  result,
  isSuccess: false,
  message,
  next,
});

export const REFUSED = failure('refused', NOTHING_WRITTEN);
export const UNCONFIRMED = failure('refused', 'Not confirmed, so nothing was written. --yes skips this question.');
