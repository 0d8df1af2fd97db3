// Works out what each ServiceAccount may do, from the roles and bindings in the input.

import type { Graph } from '../../graph/graph';
import { BINDINGS, POD_TEMPLATES } from '../../graph/table/kubernetes';
import { CLUSTER_ROLE, NAMESPACE, ROLE, SERVICE_ACCOUNT } from '../../kube/kinds';
import { matchesLabelSelector } from '../../kube/labelSelector';
import { type KubeObject, splitGroupKind } from '../../kube/object';
import { append, cached, sortedBy } from '../../util/collections';
import { type Json, listAt, textAt } from '../../util/json';

export interface Account {
  /** Empty if the manifest leaves the namespace to the tool, or for the accounts of every namespace. */
  namespace: string;
  /** Empty for a Group, which stands for every account in the namespace. */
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

/** How the API server names accounts: pkg/authentication/serviceaccount/util.go of k8s.io/apiserver. */
const SUBJECTS: ReadonlyMap<string, RegExp> = new Map([
  ['User', /^system:serviceaccount:([^:]+):([^:]+)$/],
  ['Group', /^system:(?:authenticated|serviceaccounts(?::([^:]+))?)$/],
]);

function accountsBoundBy(binding: KubeObject, graph: Graph): Account[] {
  const direct = graph.referencesOf(binding).filter(({ address }) => address.groupKind === SERVICE_ACCOUNT);
  return [
    ...direct.map(({ address: { namespace, name } }) => ({ namespace, name })),
    ...listAt(binding.body, 'subjects').flatMap((subject) => {
      const match = SUBJECTS.get(textAt(subject, 'kind'))?.exec(textAt(subject, 'name'));
      return match ? { namespace: match[1] ?? '', name: match[2] ?? '' } : [];
    }),
  ];
}

/** An empty namespace matches any, since a chart may set one on a binding's subject but not on the workload. */
export const areAlike = (one: Account, other: Account): boolean =>
  (['namespace', 'name'] as const).every((key) => one[key] === other[key] || !one[key] || !other[key]);

/** Finds the items of the accounts that `areAlike`. */
export class ByAccount<T> {
  private readonly items = new Map<string, T[]>();

  add({ namespace, name }: Account, item: T): void {
    for (const place of [namespace, '*']) for (const who of [name, '*']) append(this.items, `${place}/${who}`, item);
  }

  of({ namespace, name }: Account): T[] {
    const keys = (part: string): string[] => (part ? [part, ''] : ['*']);
    return keys(namespace).flatMap((place) => keys(name).flatMap((who) => this.items.get(`${place}/${who}`) ?? []));
  }
}

type Bound = Omit<Grant, 'rule'>;

export class Rights {
  private readonly graph: Graph;
  private readonly bindings = new ByAccount<readonly KubeObject[]>();
  /** The bindings for every account of the cluster, which are no sign that any one of them needs the rights. */
  private readonly common: (readonly KubeObject[])[] = [];
  /** Keyed by each API group that a rule names. */
  private readonly rules = new Map<string, { rule: Json; source?: KubeObject; bound: readonly Bound[] }[]>();
  private readonly grants = new Map<string, Grant[]>();

  constructor(graph: Graph) {
    this.graph = graph;
    const byRole = new Map<KubeObject | 'cluster-admin', Bound[]>();
    const bindings = BINDINGS.flatMap((kind) => graph.inventory.ofKind(kind));
    for (const binding of sortedBy(bindings, ({ id }) => id)) {
      const named = graph.referencesOf(binding).find(({ address }) => [ROLE, CLUSTER_ROLE].includes(address.groupKind));
      const through = named?.to ? [binding, named.to] : [binding];
      const role = named?.to ?? (named?.address.name === 'cluster-admin' ? 'cluster-admin' : undefined);
      const namespace = graph.inventory.isClusterScoped(binding) ? undefined : graph.namespaceOf(binding);
      for (const account of accountsBoundBy(binding, graph)) {
        if (account.namespace || account.name) this.bindings.add(account, through);
        else this.common.push(through);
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
    const bound = [...this.bindings.of(account), ...this.common];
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

  /** Each binding of the account, with its role if that is loaded. None if it has only what every account has. */
  bindingsOf(account: Account): (readonly KubeObject[])[] {
    const own = this.bindings.of(account);
    return own.length > 0 ? [...own, ...this.common] : [];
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
