import { DEFAULT_CLASS } from '../../findings/hazards/claims';
import { POD_TEMPLATES, STORAGE_CLASS } from '../../graph/table/kubernetes';
import { SERVICE, WEBHOOK_CONFIGURATIONS } from '../../kube/kinds';
import { annotations, type Row, selector, under } from './row';

function podRow([kind, template]: [string, readonly string[]]): Row {
  const lists = ['containers[]', 'initContainers[]'].map((list) => [...template, 'spec', list].join('.'));
  return {
    kinds: [kind],
    values: [[...template, 'metadata.labels.*'].join('.')],
    presence: lists.flatMap((list) => [list, ...under(`${list}.resources`, 'limits.*', 'requests.*')]),
  };
}

/** What tells whether a tool's apply goes wrong. */
export const APPLY_FIELDS: readonly Row[] = [
  { kinds: [SERVICE], values: ['spec.selector.*'] },
  { kinds: ['IngressClass.networking.k8s.io'], values: ['spec.controller'] },
  { kinds: ['LimitRange'], presence: under('spec.limits[]', 'default.*', 'defaultRequest.*') },
  {
    kinds: WEBHOOK_CONFIGURATIONS,
    values: [
      'webhooks[].failurePolicy',
      ...under('webhooks[].rules[]', 'scope', 'operations[]', 'apiGroups[]', 'resources[]'),
      ...under('webhooks[]', 'objectSelector', 'namespaceSelector').flatMap(selector),
    ],
    presence: ['webhooks[].matchConditions[]'],
  },
  { kinds: [STORAGE_CLASS], values: ['volumeBindingMode', ...annotations(DEFAULT_CLASS)] },
  ...Array.from(POD_TEMPLATES, podRow),
];
