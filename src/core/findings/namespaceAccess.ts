// Which namespaces may use an identity, and what labels that takes.

import type { Inventory } from '../graph/inventory';
import type { Reference } from '../graph/reference';
import { stepsOfRule } from '../kube/fieldPath';
import { NAMESPACE } from '../kube/kinds';
import { matchesLabelSelector } from '../kube/labelSelector';
import type { KubeObject } from '../kube/object';
import { groupBy, sortedBy } from '../util/collections';
import { isMapping, type Json, listAt, textAt, valueAt } from '../util/json';
import type { CheckContext } from './context';

export type Labels = Readonly<Record<string, string>>;

/** The API server sets this label on every Namespace. */
export const NAME_LABEL = 'kubernetes.io/metadata.name';

/** Who may use an identity. In every provider, being listed or being selected is enough. */
export interface NamespaceAccess {
  list: readonly Json[];
  /** The selector as match expressions. An empty selector adds no namespace to the list. */
  requirements: readonly Json[];
}

export function accessTo({ groupKind, body }: KubeObject, { catalogue }: Inventory): NamespaceAccess {
  const at = (path: string | undefined): Json | undefined => (path ? valueAt(body, ...stepsOfRule(path)) : undefined);
  const { selector, list } = catalogue.of(groupKind).usableFrom ?? {};
  const labels = valueAt(at(selector), 'matchLabels');
  const equalities = Object.entries(isMapping(labels) ? labels : {}).map(([key, value]) => ({
    key,
    operator: 'In',
    values: [value],
  }));
  return { list: listAt(at(list)), requirements: [...equalities, ...listAt(at(selector), 'matchExpressions')] };
}

const meets = (requirements: readonly Json[], labels: Labels): boolean =>
  matchesLabelSelector({ matchExpressions: [...requirements] }, labels);

/** An identity with no list or selector treats all namespaces alike, so a move changes nothing for it. */
export function admits({ list, requirements }: NamespaceAccess, namespace: string, labels: Labels): boolean {
  if (list.includes(namespace)) return true;
  return requirements.length > 0 ? meets(requirements, { ...labels, [NAME_LABEL]: namespace }) : list.length === 0;
}

/**
 * The fewest labels that give a new namespace access. They come from the source's Namespace, so that a move grants
 * nothing new. A backup has no Namespace, so there they come from the selectors.
 */
export function labelsFor(accesses: readonly NamespaceAccess[], namespace: string, known: Labels | undefined): Labels {
  const requirements = accesses.filter((one) => !admits(one, namespace, {})).flatMap((one) => one.requirements);
  const entries = [...groupBy(requirements, (one) => textAt(one, 'key'))].flatMap(([key, same]) => {
    if (key === NAME_LABEL || meets(same, {})) return [];
    const mentioned = same.flatMap((one) => listAt(one, 'values')).map(String);
    const candidates = known ? [valueAt(known, key)] : [...mentioned, ''];
    const value = candidates.find((one) => typeof one === 'string' && meets(same, { [key]: one }));
    return typeof value === 'string' ? [[key, value]] : [];
  });
  return Object.fromEntries(entries);
}

/** A planned object's use of an identity, directly or through another identity. */
export interface IdentityUse {
  user: KubeObject;
  reference: Reference;
  /** The labels of the user's namespace, if the input has that. */
  known: Labels | undefined;
}

/** Leaves out the uses that the source already refuses. */
export function identityUses(context: CheckContext): IdentityUse[] {
  const { graph } = context;
  const { inventory } = graph;
  const isToIdentity = ({ basis, address }: Reference): boolean =>
    basis === 'table' && inventory.catalogue.of(address.groupKind).usableFrom !== undefined;
  const uses = graph
    .referencesAmong(context.planned.objects, isToIdentity)
    .filter(({ from }) => !inventory.isClusterScoped(from));
  return sortedBy(uses, ({ from }) => from.id).flatMap((first) => {
    const chain = new Set([first]);
    const seen = new Set<KubeObject>();
    for (const { to } of chain) {
      if (!to || seen.has(to)) continue;
      seen.add(to);
      for (const next of graph.referencesOf(to).filter(isToIdentity)) chain.add(next);
    }
    const namespace = graph.namespaceOf(first.from);
    const known = inventory.clusterScopedNamed(NAMESPACE, namespace)?.labels;
    return [...chain]
      .filter(({ to }) => !to || !known || admits(accessTo(to, inventory), namespace, known))
      .map((reference) => ({ user: first.from, reference, known }));
  });
}

export const spellLabels = (labels: Labels): string[] =>
  Object.entries(labels).map(([key, value]) => `${key}=${value}`);
