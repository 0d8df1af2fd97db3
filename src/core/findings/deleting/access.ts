// Works out what each ServiceAccount may do, from the roles and bindings in the input.

import type { Graph } from '../../graph/graph';
import { BINDINGS, POD_TEMPLATES } from '../../graph/table/kubernetes';
import { CLUSTER_ROLE, NAMESPACE, ROLE, SERVICE_ACCOUNT } from '../../kube/kinds';
import { matchesLabelSelector } from '../../kube/labelSelector';
import { type KubeObject, splitGroupKind } from '../../kube/object';
import { append, cached, sortedBy } from '../../util/collections';
import { type Json, listAt, textAt } from '../../util/json';

export interface Account {
  /** Empty if the manifest leaves the namespace to the tool. */
  namespace: string;
  name: string;
}

/** One RBAC rule that is granted to an account. */
export interface Grant {
  rule: Json;
  account: Account;
  /** Undefined for a cluster-wide grant. */
  namespace: string | undefined;
  /** The binding and the roles that the grant comes through. */
  through: readonly KubeObject[];
}

const EVERYTHING = { apiGroups: ['*'], resources: ['*'], verbs: ['*'] };

export const lists = (rule: Json, key: string, ...values: string[]): boolean =>
  listAt(rule, key).some((one) => values.includes(textAt(one)));

export function accountOf(workload: KubeObject, graph: Graph): Account {
  const name = textAt(workload.body, ...(POD_TEMPLATES.get(workload.groupKind) ?? []), 'spec', 'serviceAccountName');
  return { namespace: graph.namespaceOf(workload), name: name || 'default' };
}

/** An empty namespace matches any, since a chart may set one on a binding's subject but not on the workload. */
export class ByAccount<T> {
  private readonly items = new Map<string, T[]>();

  add({ namespace, name }: Account, item: T): void {
    for (const place of [namespace, '*']) append(this.items, `${place}/${name}`, item);
  }

  of({ namespace, name }: Account): T[] {
    return (namespace ? [namespace, ''] : ['*']).flatMap((place) => this.items.get(`${place}/${name}`) ?? []);
  }
}

type Bound = Omit<Grant, 'rule'>;

export class Rights {
  private readonly graph: Graph;
  private readonly bindings = new ByAccount<readonly KubeObject[]>();
  /** Keyed by each API group that a rule names. */
  private readonly rules = new Map<string, { rule: Json; source?: KubeObject; bound: readonly Bound[] }[]>();
  private readonly grants = new Map<string, Grant[]>();

  constructor(graph: Graph) {
    this.graph = graph;
    const byRole = new Map<KubeObject | 'cluster-admin', Bound[]>();
    const bindings = BINDINGS.flatMap((kind) => graph.inventory.ofKind(kind));
    for (const binding of sortedBy(bindings, ({ id }) => id)) {
      const references = graph.referencesOf(binding);
      const named = references.find(({ address }) => [ROLE, CLUSTER_ROLE].includes(address.groupKind));
      const through = named?.to ? [binding, named.to] : [binding];
      const role = named?.to ?? (named?.address.name === 'cluster-admin' ? 'cluster-admin' : undefined);
      const namespace = graph.inventory.isClusterScoped(binding) ? undefined : graph.namespaceOf(binding);
      for (const { address } of references.filter(({ address }) => address.groupKind === SERVICE_ACCOUNT)) {
        const account = { namespace: address.namespace, name: address.name };
        this.bindings.add(account, through);
        if (role) append(byRole, role, { account, namespace, through });
      }
    }
    for (const [role, bound] of byRole) {
      if (role === 'cluster-admin') append(this.rules, '*', { rule: EVERYTHING, bound });
      else
        for (const source of [role, ...this.aggregatedInto(role)])
          for (const rule of listAt(source.body, 'rules').filter((one) => listAt(one, 'resourceNames').length === 0))
            for (const group of listAt(rule, 'apiGroups')) append(this.rules, textAt(group), { rule, source, bound });
    }
  }

  /** The ServiceAccount, its bindings and their roles, as far as they are loaded. */
  objectsBehind(account: Account): KubeObject[] {
    return [this.serviceAccount(account), this.bindings.of(account).flat()].flat();
  }

  /** Whether the input shows all of the account's rights, and none allows these verbs on `plural.group`. */
  isDenied(account: Account, resource: string, ...verbs: string[]): boolean {
    const { kind: plural, group } = splitGroupKind(resource);
    const bound = this.bindings.of(account);
    const allows = (rule: Json): boolean =>
      lists(rule, 'apiGroups', '*', group) &&
      lists(rule, 'resources', '*', plural) &&
      lists(rule, 'verbs', '*', ...verbs);
    const isShown =
      account.name === 'default' || this.graph.find({ groupKind: SERVICE_ACCOUNT, ...account }) !== undefined;
    return (
      isShown &&
      bound.every(([, role]) => role && !role.body.aggregationRule && !listAt(role.body, 'rules').some(allows))
    );
  }

  /** Each binding of the account, with its role if that is loaded. */
  bindingsOf(account: Account): (readonly KubeObject[])[] {
    return this.bindings.of(account);
  }

  /** The ServiceAccount. If it is not loaded, as with `default`, its Namespace, whose deletion removes it. */
  serviceAccount({ namespace, name }: Account): KubeObject[] {
    const { graph } = this;
    const found =
      graph.find({ groupKind: SERVICE_ACCOUNT, namespace, name }) ??
      graph.inventory.clusterScopedNamed(NAMESPACE, namespace);
    return found ? [found] : [];
  }

  /** The grants of any of these verbs on `plural.group`, or on its status or finalizers. */
  grantsOn(resource: string, ...verbs: string[]): readonly Grant[] {
    const { kind: plural, group } = splitGroupKind(resource);
    const covers = (rule: Json): boolean =>
      lists(rule, 'verbs', '*', ...verbs) &&
      lists(rule, 'resources', '*', plural, `${plural}/finalizers`, `${plural}/status`);
    return cached(this.grants, `${resource} ${verbs}`, () =>
      [group, '*']
        .flatMap((one) => this.rules.get(one) ?? [])
        .filter(({ rule }) => covers(rule))
        .flatMap(({ rule, source, bound }) =>
          bound.map((one) => ({ ...one, rule, through: source ? [...one.through, source] : one.through })),
        ),
    );
  }

  private aggregatedInto({ body }: KubeObject): KubeObject[] {
    return listAt(body, 'aggregationRule', 'clusterRoleSelectors').flatMap((selector) =>
      this.graph.inventory.ofKind(CLUSTER_ROLE).filter(({ labels }) => matchesLabelSelector(selector, labels)),
    );
  }
}
