import type { Change } from '../../lanes/change';
import { CLUSTERCTL_LABEL } from '../../lanes/move/labels';
import { listAt, type Mapping } from '../../manifest/json';
import type { KubeObject } from '../../manifest/object';
import type { Prose } from '../../manifest/prose';
import type { Context } from '../context';
import type { Fix } from '../finding';
import { addressOf, kubectl, kubectlPatch } from './kubectl';

/** One command, with what it does to the loaded objects. */
export interface Step {
  command: string;
  change: Change;
}

export function fixOf(summary: Prose, steps: readonly Step[], caveats: Prose[] = []): Fix {
  const change = {
    patches: steps.flatMap((step) => step.change.patches ?? []),
    copied: steps.flatMap((step) => step.change.copied ?? []),
    crds: Object.fromEntries(steps.flatMap((step) => Object.entries(step.change.crds ?? {}))),
  };
  return { summary, commands: steps.map(({ command }) => command), caveats, change };
}

export function patchStep(object: KubeObject, command: string, merge: Mapping): Step {
  return { command, change: { patches: [{ id: object.id, merge }] } };
}

export function labelStep(object: KubeObject, key: string, value: string, { graph }: Context): Step {
  const command = kubectl('label', addressOf(object, graph), `${key}=${value}`);
  return patchStep(object, command, { metadata: { labels: { [key]: value } } });
}

/** Makes clusterctl list a kind. */
export function crdStep(groupKind: string, { graph, resourceOf }: Context): Step {
  const crd = graph.inventory.crdOf(groupKind);
  const address = { groupKind: 'crd', namespace: '', name: crd?.name ?? resourceOf(groupKind) };
  const command = kubectl('label', address, `${CLUSTERCTL_LABEL}=`);
  if (crd) return patchStep(crd, command, { metadata: { labels: { [CLUSTERCTL_LABEL]: '' } } });
  return { command, change: { crds: { [groupKind]: 'seen' } } };
}

/** The patch tests each uid first, so it fails rather than remove another owner if the list has changed. */
export function detachStep(object: KubeObject, indexes: readonly number[], { graph }: Context): Step {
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
  return patchStep(object, kubectlPatch(addressOf(object, graph), 'json', operations), {
    metadata: { ownerReferences },
  });
}
