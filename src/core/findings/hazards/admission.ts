// Whether the API server calls a webhook for a request: `ShouldCallHook` in k8s.io/apiserver's generic/webhook.go.

import { NAMESPACE } from '../../kube/kinds';
import { keysOfSelector, matchesLabelSelector } from '../../kube/labelSelector';
import { isNameLike, type KubeObject, splitGroupKind } from '../../kube/object';
import { isMapping, type Json, listAt, textAt, valueAt } from '../../util/json';
import type { CheckContext } from '../context';
import type { Severity } from '../finding';
import { NAME_LABEL } from '../namespaceAccess';
import { allHold, type Facts } from './cel';

export type Operation = 'CREATE' | 'UPDATE' | 'DELETE';

export interface Create {
  /** Defaults to CREATE. */
  operation?: Operation;
  groupKind: string;
  version: string;
  /** The plural, and after a slash any subresource. */
  resource: string;
  /** Empty for a cluster-scoped object. */
  namespace: string;
  labels: Json | undefined;
  name?: string;
  /** The ServiceAccount in kube-system of the controller that sends the request. */
  controller?: string;
}

/** `likely` depends on the labels of a Namespace outside the input, and `possibly` on a match condition. */
export type Certainty = 'surely' | 'likely' | 'possibly';

/** Lowers a severity to what is certain. */
export function capped(severity: Severity, certainty: Certainty): Severity {
  if (certainty === 'possibly') return 'note';
  return certainty === 'likely' && severity === 'error' ? 'warning' : severity;
}

/** An object without a namespace is assumed to be installed into `home`. */
export function createOf(object: KubeObject, home: string, { graph, resourceOf }: CheckContext): Create {
  const { groupKind, version, labels, name, generated } = object;
  return {
    groupKind,
    version,
    resource: splitGroupKind(resourceOf(groupKind)).kind,
    namespace: graph.inventory.isClusterScoped(object) ? '' : graph.namespaceOf(object) || home,
    labels,
    name: generated ? undefined : name,
  };
}

export function failsClosed(webhook: Json, { version }: KubeObject): boolean {
  return (textAt(webhook, 'failurePolicy') || (version === 'v1beta1' ? 'Ignore' : 'Fail')) === 'Fail';
}

/** Checks only the webhook's `rules`, which treat all objects of a kind and version alike. */
export function hasRuleFor(webhook: Json, request: Create): boolean {
  const { groupKind, version, resource, namespace, operation = 'CREATE' } = request;
  const [plural, part = ''] = resource.split('/');
  const allows = (rule: Json, key: string, value: string): boolean =>
    listAt(rule, key).some((entry) => entry === '*' || entry === value);
  const covers = (entry: Json): boolean => {
    const [whole, sub = ''] = textAt(entry).split('/');
    return (whole === '*' || whole === plural) && (sub === '*' || sub === part);
  };
  return listAt(webhook, 'rules').some(
    (rule) =>
      ['', '*', namespace ? 'Namespaced' : 'Cluster'].includes(textAt(rule, 'scope')) &&
      allows(rule, 'operations', operation) &&
      allows(rule, 'apiGroups', splitGroupKind(groupKind).group) &&
      (textAt(webhook, 'matchPolicy') !== 'Exact' || allows(rule, 'apiVersions', version)) &&
      listAt(rule, 'resources').some(covers),
  );
}

function factsOf(request: Create): Facts {
  const { groupKind, version, resource, namespace, labels, name, controller, operation = 'CREATE' } = request;
  const object = operation === 'DELETE' ? 'oldObject' : 'object';
  const { group, kind } = splitGroupKind(groupKind);
  const [plural = '', part = ''] = resource.split('/');
  const facts: Record<string, Json | undefined> = {
    'request.operation': operation,
    'request.namespace': namespace,
    'request.name': name,
    'request.kind': { group, version, kind },
    'request.resource': { group, version, resource: plural },
    'request.subResource': part,
    'request.userInfo.username': controller && `system:serviceaccount:kube-system:${controller}`,
    'request.userInfo.groups': controller && [
      'system:serviceaccounts',
      'system:serviceaccounts:kube-system',
      'system:authenticated',
    ],
    [`${object}.kind`]: kind,
    [`${object}.metadata.name`]: name,
    [`${object}.metadata.namespace`]: namespace,
    [`${object}.metadata.labels`]: isMapping(labels) && Object.keys(labels).length > 0 ? labels : undefined,
  };
  return new Map(Object.entries(facts).flatMap(([path, value]) => (value === undefined ? [] : [[path, value]])));
}

/** Undefined if the webhook is not called. */
export function intercepts(webhook: Json, create: Create, { graph }: CheckContext): Certainty | undefined {
  if (!hasRuleFor(webhook, create) || !matchesLabelSelector(valueAt(webhook, 'objectSelector'), create.labels))
    return undefined;
  const name = create.groupKind === NAMESPACE ? create.name : create.namespace;
  const namespace = name ? graph.inventory.clusterScopedNamed(NAMESPACE, name) : undefined;
  const selector = valueAt(webhook, 'namespaceSelector');
  if (name && !matchesLabelSelector(selector, { ...namespace?.labels, [NAME_LABEL]: name })) return undefined;
  // Dumps and links keep only short expressions, so long ones count as unknown here too.
  const conditions = listAt(webhook, 'matchConditions').map((one) => textAt(one, 'expression'));
  const holds =
    conditions.length === 0 ||
    allHold(
      conditions.map((one) => (isNameLike(one) ? one : '')),
      factsOf(create),
    );
  if (!holds) return holds === undefined ? 'possibly' : undefined;
  return name && !namespace && keysOfSelector(selector).some((key) => key !== NAME_LABEL) ? 'likely' : 'surely';
}

export const DOUBTS: Readonly<Record<Certainty, string>> = {
  surely: '',
  likely: ' That is so unless the Namespace, which is not in the input, has a label that the webhook leaves out.',
  possibly: " That is only so if the webhook's matchConditions hold, which Move Order cannot work out.",
};
