import type { Reference } from '../../graph/reference';
import { POD_TEMPLATES } from '../../graph/table/kubernetes';
import { NAMESPACE } from '../../kube/kinds';
import { matchesLabelSelector } from '../../kube/labelSelector';
import { type KubeObject, splitGroupKind } from '../../kube/object';
import { type Json, listAt, textAt, valueAt } from '../../util/json';
import type { CheckContext } from '../context';
import type { Risk } from './hazard';

/** Whether the webhook is called when the object is created, or when its Pods are. */
function intercepts(webhook: Json, object: KubeObject, asPods: boolean, { graph, resourceOf }: CheckContext): boolean {
  const { group, kind: resource } = splitGroupKind(asPods ? 'pods' : resourceOf(object.groupKind));
  const allows = (rule: Json, key: string, ...values: string[]): boolean =>
    listAt(rule, key).some((entry) => entry === '*' || values.includes(String(entry)));
  const namespace = object.groupKind === NAMESPACE ? object.name : graph.namespaceOf(object);
  const scope = graph.inventory.isClusterScoped(object) ? 'Cluster' : 'Namespaced';
  const namespaceLabels = {
    ...graph.inventory.clusterScopedNamed(NAMESPACE, namespace)?.labels,
    'kubernetes.io/metadata.name': namespace,
  };
  const labels = valueAt(object.body, ...((asPods && POD_TEMPLATES.get(object.groupKind)) || []), 'metadata', 'labels');
  return (
    listAt(webhook, 'rules').some(
      (rule) =>
        ['', '*', scope].includes(textAt(rule, 'scope')) &&
        allows(rule, 'operations', 'CREATE') &&
        allows(rule, 'apiGroups', group) &&
        allows(rule, 'resources', resource, '*/*'),
    ) &&
    matchesLabelSelector(valueAt(webhook, 'objectSelector'), labels) &&
    (!namespace || matchesLabelSelector(valueAt(webhook, 'namespaceSelector'), namespaceLabels))
  );
}

/** A webhook that is early does harm only if it intercepts something before its backend is there. */
export function webhookRisk({ from, path }: Reference, to: KubeObject, context: CheckContext): Risk | undefined {
  const webhook = listAt(from.body, 'webhooks')[Number(/\[(\d+)\]/.exec(path)?.[1])] ?? null;
  if (textAt(webhook, 'failurePolicy') === 'Ignore') return undefined;
  const victims = context.planned.objects.filter(
    (object) =>
      // The API server calls no webhook for webhook configurations.
      !object.kind.endsWith('WebhookConfiguration') &&
      (intercepts(webhook, object, false, context) ||
        (object === to && POD_TEMPLATES.has(to.groupKind) && intercepts(webhook, to, true, context))),
  );
  if (victims.length === 0) return undefined;
  return {
    from,
    to,
    path,
    // Its match conditions are CEL, which is not evaluated here.
    severity: listAt(webhook, 'matchConditions').length > 0 ? 'note' : 'warning',
    outcome: 'Until then nothing answers the webhook, and what it intercepts is refused.',
    victim: (places) => {
      const isCaught = (object: KubeObject): boolean =>
        places.stepOf(from) < places.stepOf(object) && places.stepOf(object) <= places.stepOf(to);
      return victims.filter(isCaught).sort((a, b) => places.stepOf(a) - places.stepOf(b))[0];
    },
  };
}
