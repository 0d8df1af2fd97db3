import type { Graph } from '../graph/graph';
import { keysBeside } from '../graph/mentions';
import type { Steps } from '../kube/fieldPath';
import { spellPath, valueAtSteps, withoutIndexes } from '../kube/fieldPath';
import type { KubeObject } from '../kube/object';
import type { IgnoredEntry, ReferenceEntry } from '../providers/format';
import type { SuggestedReference } from '../providers/teach';
import { textAt } from '../util/json';

const pathOf = (steps: Steps): string => withoutIndexes(spellPath(steps));

/** The References entry that says this field names `to`. */
function entryFor(
  from: KubeObject,
  steps: Steps,
  to: KubeObject,
  graph: Graph,
): Omit<ReferenceEntry, 'to'> & { path: string } {
  const key = String(steps.at(-1));
  const parent = valueAtSteps(from.body, steps.slice(0, -1));
  const path = pathOf(steps.slice(0, -1));
  if (key === 'name') return { path };
  // Match one variable of a topology by its name, not all of them.
  if (key === 'value' && textAt(parent, 'name'))
    return { path, keys: { name: key }, when: { name: textAt(parent, 'name') } };
  const namespace = keysBeside(key).find(
    (one) => /namespace$/i.test(one) && graph.resolved(textAt(parent, one)) === graph.namespaceOf(to),
  );
  return namespace && textAt(parent, namespace) ? { path, keys: { name: key, namespace } } : { path: pathOf(steps) };
}

/** Ignores this field only while it has this value, so that other items of the list are still checked. */
function dismissalOf({ body }: KubeObject, steps: Steps): IgnoredEntry {
  const parent = valueAtSteps(body, steps.slice(0, -1));
  const beside = keysBeside(steps.at(-1)).flatMap((key) => (textAt(parent, key) ? [[key, textAt(parent, key)]] : []));
  return {
    path: pathOf(steps),
    value: String(valueAtSteps(body, steps)),
    ...(beside.length > 0 && { when: Object.fromEntries(beside) }),
  };
}

/** The References entries that confirm this field as a reference, or dismiss it for good. */
export function suggestedReferencesFor(
  from: KubeObject,
  steps: Steps,
  to: KubeObject,
  graph: Graph,
): { confirm: SuggestedReference; dismiss: SuggestedReference } {
  const { groupKind } = from;
  const { path, ...how } = entryFor(from, steps, to, graph);
  const there = graph.namespaceOf(to);
  const inNamespace = graph.namespaceOf(from) === '' && there !== '' && { inNamespace: there };
  return {
    confirm: { groupKind, references: [{ path, to: to.groupKind, ...how, ...inNamespace }] },
    dismiss: { groupKind, ignore: [dismissalOf(from, steps)] },
  };
}
