import { CONVERSION_DATA } from '../../kube/conversion';
import { CLUSTER, CRD, NAMESPACE, PROVIDER } from '../../kube/kinds';
import { OPERATOR_FIELDS, OPERATOR_KINDS } from '../../kube/providerRecords';
import { annotations, type FieldRow, under } from './row';

/** The fields that say which kinds and providers a management cluster has. */
export const TARGET_FIELDS: readonly FieldRow[] = [
  {
    kinds: [CRD],
    values: under(
      'spec',
      'group',
      'scope',
      'names.kind',
      'names.plural',
      'versions[].name',
      'versions[].served',
      'versions[].storage',
    ),
  },
  { kinds: [PROVIDER], values: ['providerName', 'version'] },
  { kinds: OPERATOR_KINDS, ...OPERATOR_FIELDS },
  { kinds: [CLUSTER], presence: annotations(CONVERSION_DATA) },
  { kinds: [NAMESPACE], values: ['status.phase'] },
];
