import { CRD, NAMESPACE, PROVIDER } from '../../kube/kinds';
import { type Row, under } from './row';

/** What tells what a management cluster can do. */
export const TARGET_FIELDS: readonly Row[] = [
  {
    kinds: [CRD],
    values: under('spec', 'group', 'scope', 'names.kind', 'names.plural', 'versions[].name', 'versions[].served'),
  },
  { kinds: [PROVIDER], values: ['providerName', 'version'] },
  { kinds: [NAMESPACE], values: ['status.phase'] },
];
