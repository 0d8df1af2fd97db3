// What `moveorder ui` tells its page while it follows two clusters.

import type { MoveMark } from '../clusterctl/marks';

/** An object has appeared, changed or gone. Nothing of its content is in here. */
export interface Sighting {
  id: string;
  isGone?: true;
  cluster?: {
    isPaused: boolean;
    /** From the Paused condition, in milliseconds since 1970. */
    pausedAt?: number;
    mark?: Pick<MoveMark, 'kind' | 'namespace' | 'clusters' | 'toNamespace' | 'wave'>;
  };
}

/** One line of the stream. The first lists every object, and an empty one is a heartbeat. */
export interface News {
  source?: Sighting[];
  target?: Sighting[];
  /** Why the stream ends. */
  fault?: string;
  /** The role may not watch, so trying again is of no use. */
  isForbidden?: boolean;
}
