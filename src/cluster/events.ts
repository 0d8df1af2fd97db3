import type { KubeObject } from '../core/kube/object';
import type { Round } from '../core/transfer/move/round';
import type { MoveStep } from '../core/transfer/move/steps';
import type { TransferStep } from '../core/transfer/steps';

/** What work on a cluster reports as it goes. Texts have an object's values masked. */
export type ClusterEvent =
  | { type: 'retry'; reason: string; pauseMs: number }
  | { type: 'read'; id: string }
  | { type: 'listed'; groupKind: string; count: number }
  | { type: 'done'; step: TransferStep }
  | { type: 'round'; round: Round }
  | { type: 'moved'; step: MoveStep }
  /** Another run holds the lock, or held it when it died. */
  | { type: 'waiting'; holder: string; seconds: number }
  /** The server's own. `isFieldDropped` says that its CRD does not know a field, which is then lost. */
  | { type: 'warning'; object: KubeObject; message: string; isFieldDropped: boolean };

export type Listener = (event: ClusterEvent) => void;
