import type { KubeObject } from '../core/kube/object';
import type { TransferStep } from '../core/transfer/steps';

/** What work on a cluster reports as it goes. Texts have an object's values masked. */
export type ClusterEvent =
  | { type: 'retry'; reason: string; pauseMs: number }
  | { type: 'read'; id: string }
  | { type: 'done'; step: TransferStep }
  /** The server's own. `isFieldDropped` says that its CRD does not know a field, which is then lost. */
  | { type: 'warning'; object: KubeObject; message: string; isFieldDropped: boolean };

export type Listener = (event: ClusterEvent) => void;
