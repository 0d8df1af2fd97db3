import { FINALIZER_ROWS, type FinalizerRow } from '../../findings/deleting/knownFinalizers';
import { STORAGE_CLASS } from '../../graph/table/kubernetes';
import { CLUSTER_ROLE, CRD, ROLE } from '../../kube/kinds';
import { type FieldRow, selector, under } from './row';

function rowOf({ group, kind, gets, cleanUp = {} }: FinalizerRow): FieldRow {
  const { onlyIf, unless, account, reads = [] } = cleanUp;
  const conditions = [gets, onlyIf, unless].flatMap((one) => (typeof one === 'object' ? Object.keys(one) : []));
  return {
    inGroup: (one, name) => group.test(one) && (kind?.test(name) ?? true),
    values: [...conditions, ...(account ? [account] : []), ...reads.map(({ path }) => path)],
  };
}

/** The fields that the checks of a deletion read. */
export const DELETE_FIELDS: readonly FieldRow[] = [
  { values: ['metadata.finalizers[]'] },
  ...FINALIZER_ROWS.map(rowOf),
  {
    kinds: [ROLE, CLUSTER_ROLE],
    values: [
      ...under('rules[]', 'apiGroups[]', 'resources[]', 'verbs[]'),
      ...selector('aggregationRule.clusterRoleSelectors[]'),
    ],
    presence: ['rules[].resourceNames[]'],
  },
  { kinds: [CRD], values: ['spec.names.shortNames[]'] },
  {
    kinds: ['StatefulSet.apps'],
    values: ['spec.persistentVolumeClaimRetentionPolicy.whenDeleted'],
    presence: ['spec.volumeClaimTemplates[]'],
  },
  {
    kinds: ['PersistentVolume'],
    values: under('spec', 'persistentVolumeReclaimPolicy', 'claimRef.namespace', 'claimRef.name'),
  },
  { kinds: [STORAGE_CLASS], values: ['reclaimPolicy'] },
];
