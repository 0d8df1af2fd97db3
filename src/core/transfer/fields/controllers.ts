import { REST_FIELDS } from '../../findings/unrest';
import { FIELD_MANAGER_NAMES, FIELD_MANAGER_SIGNS } from '../../gitops/fieldManagers';
import { RELEASE_ANNOTATIONS } from '../../gitops/helm';
import { KINDS_WITH_WRITERS, MANAGER_KINDS } from '../../gitops/managers';
import { HANDED_OVER, STRANGERS_MARKS } from '../../gitops/strangers';
import { CONDITION_ROOTS } from '../../kube/conditions';
import { CLUSTER, MACHINE } from '../../kube/kinds';
import { isClusterApiGroup } from '../../kube/knownKinds';
import { annotations, type FieldRow, under } from './row';

const managers = [...MANAGER_KINDS.values()];

/** The fields that say who manages an object, and whether it is at rest. */
export const CONTROLLER_FIELDS: readonly FieldRow[] = [
  { values: annotations(HANDED_OVER, ...RELEASE_ANNOTATIONS, ...managers.flatMap((kind) => kind.annotations ?? [])) },
  ...managers.map(({ groupKind, fields }) => ({ kinds: [groupKind], values: fields })),
  {
    kinds: KINDS_WITH_WRITERS,
    values: FIELD_MANAGER_NAMES,
    presence: [...FIELD_MANAGER_SIGNS, ...annotations(...Object.keys(STRANGERS_MARKS))],
  },
  {
    inGroup: isClusterApiGroup,
    values: [
      ...REST_FIELDS,
      ...CONDITION_ROOTS.flatMap((root) => under(`${root.join('.')}.conditions[]`, 'type', 'status')),
    ],
  },
  {
    kinds: [CLUSTER],
    values: [
      'spec.paused',
      'metadata.creationTimestamp',
      ...under('status', 'infrastructureReady', 'controlPlaneReady', 'controlPlaneInitialized'),
      ...under('status.initialization', 'infrastructureProvisioned', 'controlPlaneInitialized'),
    ],
    presence: ['status'],
  },
  { kinds: [MACHINE], presence: ['status', 'status.nodeRef.name'] },
];
