import type { CrdLabels } from '../providers/format';

/** The user's answers to what the input does not show. An absent answer takes its default. */
export interface Assumed {
  /** By `Kind.group`, for kinds whose CRD is not loaded. */
  crds?: Readonly<Record<string, CrdLabels>>;
  providerNamespaces?: readonly string[];
  /** Whether the input is a `--to-directory` backup. By default the files' names say. */
  backup?: boolean;
  predictOwners?: boolean;
}

export interface MoveOptions {
  /** The namespace to move. Empty means all; absent means the one that holds the Clusters. */
  namespace?: string;
  /** The names of the Clusters to move. Absent means all. */
  clusters?: readonly string[];
  /** How many Clusters move at a time. Absent means all. */
  batchSize?: number;
  assumed: Assumed;
}
