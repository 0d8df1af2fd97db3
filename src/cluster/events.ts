import type { Analysis } from '../core/analysis/analysis';
import type { Mutation } from '../core/findings/afterMutators';
import type { Finding } from '../core/findings/finding';
import type { KubeObject } from '../core/kube/object';
import type { Side } from '../core/transfer/request';
import type { Round } from '../core/transfer/round';
import type { Step } from '../core/transfer/steps';

/** Progress reports. An object's values are masked in their texts. */
export type ClusterEvent =
  | { type: 'retry'; reason: string; pauseMs: number }
  /** Another run holds the lock, or held it when it died. */
  | { type: 'waiting'; holder: string; seconds: number }
  | { type: 'listed'; groupKind: string; count: number }
  /** A server has dry-run a write. */
  | { type: 'tried' }
  | { type: 'findings'; findings: readonly Finding[] }
  | { type: 'assumption'; text: string }
  /** The checks have passed, and this is what would be done. */
  | { type: 'plan'; analysis: Analysis; round: Round }
  /** The Clusters of each coming wave. */
  | { type: 'waves'; waves: readonly string[][] }
  | { type: 'wave'; number: number; of: number; clusters: readonly string[] }
  /** What `--wait` is still waiting for. */
  | { type: 'awaiting'; side: Side; findings: readonly Finding[] }
  | { type: 'round'; round: Round }
  | { type: 'step'; step: Step }
  /** `isServers` marks a Warning header from an API server. */
  | { type: 'warning'; object: KubeObject; message: string; isServers?: true }
  | { type: 'error'; message: string }
  | { type: 'mutator-failed'; mutation: Mutation };

export type Listener = (event: ClusterEvent) => void;
