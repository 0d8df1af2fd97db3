import { withRules } from '../../../src/core/order/deletion';
import { suggestionFor } from '../../../src/view/findings';
import { object } from '../../support/builders';
import { analysisOf, report, short } from '../../support/planning';

export const RBAC = 'rbac.authorization.k8s.io';
export const KEEP = { 'helm.sh/resource-policy': 'keep' };
export const wave = (number) => ({ 'argocd.argoproj.io/sync-wave': String(number) });

export const annotated = (annotations, ...objects) =>
  objects.map((one) => ({
    ...one,
    metadata: { ...one.metadata, annotations: { ...one.metadata.annotations, ...annotations } },
  }));

export const finalized = (one, finalizer = 'example.com/clean-up') => ({
  ...one,
  metadata: { ...one.metadata, finalizers: [finalizer] },
});

export const pods = (name, spec = {}) => ({
  template: {
    metadata: { labels: { app: name } },
    spec: { serviceAccountName: name, containers: [{ name: 'main' }], ...spec },
  },
});

export const rule = (group, resources, verbs = ['get', 'update']) => ({ apiGroups: [group], resources, verbs });

/** A ServiceAccount in `ops`, with a ClusterRole of these rules. */
export const account = (name, rules, namespace = 'ops') => [
  object(`ServiceAccount/${namespace}/${name}`),
  object(`ClusterRole.${RBAC}//${name}`, { rules }),
  object(`ClusterRoleBinding.${RBAC}//${name}`, {
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name },
    subjects: [{ kind: 'ServiceAccount', name, namespace }],
  }),
];

/** The same objects, with another subject in each binding. */
export const boundTo = (kind, name, objects) =>
  objects.map((one) => (one.subjects ? { ...one, subjects: [{ apiGroup: RBAC, kind, name }] } : one));

export const operator = (rules, name = 'operator') => [
  object(`Deployment.apps/ops/${name}`, { spec: pods(name) }),
  ...account(name, rules),
];

export const deleting = (input, preset, settings = {}) => report(input, { preset, delete: true, ...settings });

/** One line for each finding of a code: `error Widget/a`. */
export const hazards = (input, preset, code = 'order-hazard', settings = {}) =>
  deleting(input, preset, settings)
    .findings.filter((finding) => finding.code === code)
    .map(({ severity, object }) => `${severity} ${short(object)}`);

/** What Suggest an order says, and the settings once it is taken. */
export function suggested(input, preset) {
  const analysis = analysisOf(input, { preset, delete: true });
  const suggestion = suggestionFor(analysis);
  const { order, lanes } = analysis.resolved;
  return { suggestion, settings: { lanes, order: withRules(order, suggestion.order ?? analysis.plan.order, true) } };
}
