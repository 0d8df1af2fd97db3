import { CLUSTER, MACHINE } from '../../kube/kinds';
import { type Row, under } from './row';

/** What tells who acts on an object, and how far they have got. */
export const CONTROLLER_FIELDS: readonly Row[] = [
  {
    kinds: [CLUSTER],
    values: [
      'spec.paused',
      'metadata.creationTimestamp',
      ...under('status', 'infrastructureReady', 'controlPlaneReady'),
      ...under('status.initialization', 'infrastructureProvisioned', 'controlPlaneInitialized'),
      ...['status', 'status.v1beta2'].flatMap((root) => under(`${root}.conditions[]`, 'type', 'status')),
    ],
    presence: ['status'],
  },
  { kinds: [MACHINE], presence: ['status', 'status.nodeRef.name'] },
];
