// A gate is a webhook or an APIService: the API server passes requests to its Pods, which have to be ready.

import { POD_TEMPLATES } from '../../graph/table/kubernetes';
import { CRD, SERVICE, WEBHOOK_CONFIGURATIONS } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import { Selections } from '../../kube/selections';
import { cached, groupBy, lazy } from '../../util/collections';
import { type Json, listAt, textAt, valueAt } from '../../util/json';
import type { CheckContext } from '../context';
import {
  type Certainty,
  type Create,
  createOf,
  failsClosed,
  hasRuleFor,
  intercepts,
  type Operation,
} from './admission';

const API_SERVICE = 'APIService.apiregistration.k8s.io';

export interface Gate {
  type: 'admission' | 'conversion' | 'aggregation';
  /** The webhook configuration, CRD or APIService. */
  object: KubeObject;
  /** The field that names the Service. */
  path: string;
  /** For admission, the entry in `webhooks`. */
  webhook: Json;
  service: KubeObject;
  namespace: string;
  /** The workloads behind the Service. One that is ready is enough. */
  backends: readonly KubeObject[];
}

export const podLabelsOf = ({ body, groupKind }: KubeObject): Json | undefined =>
  valueAt(body, ...(POD_TEMPLATES.get(groupKind) ?? []), 'metadata', 'labels');

/** Jobs are left out, since a chart's Jobs often match its Service's selector but serve nothing. */
export const serves = ({ groupKind, group, body }: KubeObject): boolean =>
  POD_TEMPLATES.has(groupKind) && group !== 'batch' && valueAt(body, 'spec', 'replicas') !== 0;

const TYPES: ReadonlyMap<string, Gate['type']> = new Map([
  ...WEBHOOK_CONFIGURATIONS.map((kind) => [kind, 'admission'] as const),
  [CRD, 'conversion'],
  [API_SERVICE, 'aggregation'],
]);

/** The gates that fail closed, and whose Service is in `among` too. Any other Service is assumed to be running. */
export function gatesIn(context: CheckContext, among = context.planned): Gate[] {
  const { graph } = context;
  const workloads = lazy(
    () => new Selections(among.objects.filter(serves), (one) => graph.namespaceOf(one), podLabelsOf),
  );
  const behind = new Map<KubeObject, KubeObject[]>();
  // A chart may give a namespace to some of its objects only.
  const backendsOf = (service: KubeObject, namespace: string): KubeObject[] =>
    [...new Set([namespace, ''])].flatMap((one) =>
      workloads().matching(one, { matchLabels: valueAt(service.body, 'spec', 'selector') ?? {} }),
    );
  return [...TYPES].flatMap(([groupKind, type]) =>
    graph
      .referencesAmong(
        graph.inventory.ofKind(groupKind).filter((one) => among.has(one)),
        ({ basis, address }) => basis === 'table' && address.groupKind === SERVICE,
      )
      .flatMap(({ from: object, to: service, path, address: { namespace } }): Gate[] => {
        const webhook = listAt(object.body, 'webhooks')[Number(/\[(\d+)\]/.exec(path)?.[1])] ?? null;
        if (!service || !among.has(service) || (type === 'admission' && !failsClosed(webhook, object))) return [];
        const backends = cached(behind, service, () => backendsOf(service, namespace));
        return [{ type, object, path, webhook, service, namespace, backends }];
      }),
  );
}

/** The objects for which this operation goes through each gate. */
export function interceptedIn(
  context: CheckContext,
  objects = context.planned.objects,
  operation: Operation = 'CREATE',
): (gate: Gate) => [KubeObject, Certainty][] {
  const { graph } = context;
  const types = lazy(() => [...groupBy(objects, ({ groupKind, version }) => `${groupKind}/${version}`).values()]);
  return ({ type, object, webhook, namespace }) => {
    const stored = listAt(object.body, 'spec', 'versions').find((one) => valueAt(one, 'storage') === true);
    const requestOf = (one: KubeObject): Create => ({ ...createOf(one, namespace, context), operation });
    const passes = (one: KubeObject): boolean => {
      // The API server calls no webhook for admissionregistration objects.
      if (type === 'admission') return one.group !== object.group && hasRuleFor(webhook, requestOf(one));
      if (type === 'aggregation') return `${one.version}.${one.group}` === object.name;
      return graph.inventory.crdOf(one.groupKind) === object && one.version !== (textAt(stored, 'name') || one.version);
    };
    return types()
      .filter(([first]) => passes(first))
      .flat()
      .flatMap((one) => {
        const certainty = type === 'admission' ? intercepts(webhook, requestOf(one), context) : 'surely';
        return certainty ? [[one, certainty]] : [];
      });
  };
}
