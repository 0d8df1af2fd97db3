// Detects a pre-delete hook that deletes an object before the tool starts on the rest.

import { POD_TEMPLATES } from '../../graph/table/kubernetes';
import { type KubeObject, OMITTED, splitGroupKind } from '../../kube/object';
import { cached } from '../../util/collections';
import { listAt, textAt, valueAt } from '../../util/json';
import { accountOf, areAlike, type Grant, lists } from './access';
import type { Teardown } from './teardown';

const DELETES = ['delete', 'deletecollection'];

export const runsPods = ({ groupKind }: KubeObject): boolean => POD_TEMPLATES.has(groupKind);

/** Empty for a dump or a shared link, which leave commands out. */
function scriptOf({ body, groupKind, isCutDown }: KubeObject): string {
  const pod = valueAt(body, ...(POD_TEMPLATES.get(groupKind) ?? []), 'spec');
  const script = [...listAt(pod, 'initContainers'), ...listAt(pod, 'containers')]
    .flatMap((one) => [valueAt(one, 'command') ?? [], valueAt(one, 'args') ?? []].flat())
    .join(' ');
  return isCutDown || script.includes(OMITTED) ? '' : script.toLowerCase();
}

/** Matches a script that selects objects by something other than their names. */
const SWEEPS = /--all\b|--selector|--filename|\s-[lfak]\b|[$`|]/;

/** The names of the objects of this kind that the hook seems to delete, if any. */
function reachOf(
  hook: KubeObject,
  { groupKind, kind }: KubeObject,
  { context, graph, access }: Teardown,
): 'all' | ReadonlySet<string> | undefined {
  const resource = context.resourceOf(groupKind);
  const plural = splitGroupKind(resource).kind;
  const script = scriptOf(hook);
  const shortNames = listAt(graph.inventory.crdOf(groupKind)?.body, 'spec', 'names', 'shortNames').map((one) =>
    textAt(one),
  );
  // Match whole words, so that `widget-webhook` is not taken for the kind `widget`.
  const words = script.split(/[^a-z\d.-]+/);
  const kinds = new Set(words.map((word) => word.replace(/\..*/, '')));
  const namesKind = [kind.toLowerCase(), plural, ...shortNames].some((word) => kinds.has(word));
  const removes = /\bdelete\b/.test(script) && !script.includes('--wait=false');
  const { name, namespace } = accountOf(hook, graph);
  if (namesKind) {
    const verbs = [...(removes ? DELETES : []), ...(script.includes('finalizers') ? ['patch', 'update'] : [])];
    if (verbs.length === 0 || access().isDenied({ name, namespace }, resource, ...verbs)) return undefined;
    return SWEEPS.test(script) || !/\bkubectl\b/.test(script) ? 'all' : new Set(words);
  }
  // A custom program, or a script that the input does not show, is judged by its RBAC rights.
  const mayClean = script === '' || (!/\bkubectl\b/.test(script) && /delete|clean|uninstall/.test(script));
  const isGranted = ({ account, rule }: Grant): boolean =>
    areAlike(account, { name, namespace }) && lists(rule, 'resources', '*', plural);
  return mayClean &&
    access()
      .grantsOn(resource, ...DELETES)
      .some(isGranted)
    ? 'all'
    : undefined;
}

type Reaches = Map<string, { hook: KubeObject; reach: ReturnType<typeof reachOf> }[]>;

const FOUND = new WeakMap<Teardown, Reaches>();

/** The hook that seems to delete the object before the tool starts. */
export function hookThatDeletes(object: KubeObject, teardown: Teardown): KubeObject | undefined {
  const hooks = cached(
    cached(FOUND, teardown, (): Reaches => new Map()),
    object.groupKind,
    () => teardown.hooks.before.filter(runsPods).map((hook) => ({ hook, reach: reachOf(hook, object, teardown) })),
  );
  return hooks.find(({ reach }) => reach === 'all' || reach?.has(object.name))?.hook;
}
