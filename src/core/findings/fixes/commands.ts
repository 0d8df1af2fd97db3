import { CLUSTERCTL_LABEL } from '../../clusterctl/labels';
import type { KubeObject } from '../../kube/object';
import { isMapping, type Json, listAt, type Mapping } from '../../util/json';
import type { Prose } from '../../util/prose';
import type { Change } from '../change';
import type { CheckContext } from '../context';
import type { Fix } from '../finding';
import { addressOf, folded, kubectl, kubectlPatch } from './kubectl';

/** One command, with what it does to the loaded objects. */
export interface FixCommand {
  command: string;
  change: Change;
}

/** A merge patch removes with a null, and replaces a list whole. */
const removes = (merge: Json): boolean =>
  isMapping(merge) ? Object.values(merge).some(removes) : typeof merge === 'object';

export function fixOf(summary: Prose, steps: readonly FixCommand[], caveats: Prose[] = []): Fix {
  const change = {
    patches: steps.flatMap((step) => step.change.patches ?? []),
    copied: steps.flatMap((step) => step.change.copied ?? []),
    crds: Object.fromEntries(steps.flatMap((step) => Object.entries(step.change.crds ?? {}))),
  };
  const onlyAdds = !change.patches.some(({ merge }) => removes(merge));
  return { summary, commands: folded(steps.map(({ command }) => command)), caveats, change, onlyAdds };
}

export function patchCommand(object: KubeObject, command: string, merge: Mapping): FixCommand {
  return { command, change: { patches: [{ id: object.id, merge }] } };
}

export function labelCommand(object: KubeObject, key: string, value: string, { graph }: CheckContext): FixCommand {
  const command = kubectl('label', addressOf(object, graph), `${key}=${value}`);
  return patchCommand(object, command, { metadata: { labels: { [key]: value } } });
}

/** Makes clusterctl list a kind. */
export function labelCrdCommand(groupKind: string, { graph, resourceOf }: CheckContext): FixCommand {
  const crd = graph.inventory.crdOf(groupKind);
  const address = { groupKind: 'crd', namespace: '', name: crd?.name ?? resourceOf(groupKind) };
  const command = kubectl('label', address, `${CLUSTERCTL_LABEL}=`);
  if (crd) return patchCommand(crd, command, { metadata: { labels: { [CLUSTERCTL_LABEL]: '' } } });
  return { command, change: { crds: { [groupKind]: 'seen' } } };
}

/** The patch tests each uid first, so it fails if the list has changed. */
export function removeOwnersCommand(
  object: KubeObject,
  indexes: readonly number[],
  { graph }: CheckContext,
): FixCommand {
  const operations = indexes
    .toSorted((a, b) => b - a)
    .flatMap((index): Mapping[] => {
      const path = `/metadata/ownerReferences/${index}`;
      const { uid = '', name = '' } = object.ownerReferences[index] ?? {};
      return [
        { op: 'test', path: `${path}/${uid ? 'uid' : 'name'}`, value: uid || name },
        { op: 'remove', path },
      ];
    });
  const ownerReferences = listAt(object.body, 'metadata', 'ownerReferences').filter(
    (_, index) => !indexes.includes(index),
  );
  return patchCommand(object, kubectlPatch(addressOf(object, graph), 'json', operations), {
    metadata: { ownerReferences },
  });
}
