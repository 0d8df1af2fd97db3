import type { MoveMark } from '../clusterctl/marks';
import type { Reviewed } from '../findings/reviewed';
import type { KubeObject } from '../kube/object';
import type { MutatorRun } from '../mutate/run';
import type { TargetReview } from '../target/comparison';
import type { MoveItem } from './items';

export type Side = 'source' | 'target';
export type Intent = 'start' | 'resume' | 'rollback';

/** A move goes from a cluster to a cluster, a restore from a backup to a cluster, and a backup from a cluster to a folder. */
export type TransferKind = 'move' | 'restore' | 'backup';

export interface TransferRequest {
  kind: TransferKind;
  intent: Intent;
  /** Codes, or `changed=FIELD`. */
  ignore: readonly string[];
  keepPaused: boolean;
  /** What this run writes on the objects. */
  mark: MoveMark;
}

/** The origin's plan, beside the target if there is one, as both were last read. */
export type Reading = Reviewed & { mutation?: MutatorRun; target?: TargetReview };

/** What a run has learnt. A resume does without it, so nothing may depend on it that the marks cannot make up for. */
export interface Memory {
  /** By the original's uid, each item whose copy was current. Once the original is deleted, this is the only spare. */
  sent: Map<string, MoveItem>;
  /** By id, all that the target has been seen to hold of a transfer that cannot go back. */
  arrived: Map<string, KubeObject>;
  /** The ids that the source should no longer have in the end. */
  cleared: Set<string>;
  /** By id, what would make a write necessary again, once for each write or conflict. */
  setbacks: Map<string, string[]>;
  /** The uids of what the first reading showed that the garbage collector would take. */
  doomed?: ReadonlySet<string>;
}
