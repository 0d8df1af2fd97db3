import { RESTORE_STATUS } from '../../findings/checks/unrestoredStatus';
import { ADOPTER_KINDS } from '../../findings/checks/wrongOwner';
import { DEFAULT_CLASS } from '../../findings/hazards/claims';
import { INSTALLERS } from '../../findings/hazards/lateKinds';
import { KUSTOMIZATION } from '../../graph/table/addOns';
import { POD_TEMPLATES, STORAGE_CLASS } from '../../graph/table/kubernetes';
import { CLUSTER_ROLE, CRD, SERVICE, WEBHOOK_CONFIGURATIONS } from '../../kube/kinds';
import { annotations, type FieldRow, selector, under } from './row';

function podRow([kind, template]: [string, readonly string[]]): FieldRow {
  const lists = ['containers[]', 'initContainers[]'].map((list) => [...template, 'spec', list].join('.'));
  return {
    kinds: [kind],
    values: [[...template, 'metadata.labels.*'].join('.')],
    presence: lists.flatMap((list) => [list, ...under(`${list}.resources`, 'limits.*', 'requests.*')]),
  };
}

/** The fields that the checks of an apply read. */
export const APPLY_FIELDS: readonly FieldRow[] = [
  { kinds: [SERVICE, 'ReplicationController'], values: ['spec.selector.*'] },
  { kinds: ['IngressClass.networking.k8s.io'], values: ['spec.controller'] },
  { kinds: ['LimitRange'], presence: under('spec.limits[]', 'default.*', 'defaultRequest.*') },
  {
    kinds: WEBHOOK_CONFIGURATIONS,
    values: [
      ...under('webhooks[]', 'failurePolicy', 'matchPolicy', 'matchConditions[].expression'),
      ...under('webhooks[].rules[]', 'scope', 'operations[]', 'apiGroups[]', 'apiVersions[]', 'resources[]'),
      ...under('webhooks[]', 'objectSelector', 'namespaceSelector').flatMap(selector),
    ],
    presence: ['webhooks[].matchConditions[]'],
  },
  { values: annotations(RESTORE_STATUS) },
  { kinds: [CRD], values: ['spec.versions[].storage'] },
  { kinds: ADOPTER_KINDS, values: selector('spec.selector') },
  { kinds: [CLUSTER_ROLE], values: under('rules[]', 'apiGroups[]', 'resources[]', 'verbs[]') },
  ...Array.from(INSTALLERS, ([kind, values]) => ({ kinds: [kind], values })),
  { kinds: [KUSTOMIZATION], values: ['spec.wait'], presence: under('spec', 'healthChecks[]', 'healthCheckExprs[]') },
  { kinds: ['Pod'], values: ['status.phase'] },
  { kinds: ['Job.batch'], values: ['spec.manualSelector'], presence: ['status.completionTime'] },
  { kinds: [STORAGE_CLASS], values: ['volumeBindingMode', ...annotations(DEFAULT_CLASS)] },
  ...Array.from(POD_TEMPLATES, podRow),
];
