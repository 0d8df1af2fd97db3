// `Run` and `deleteRelease` in pkg/action/uninstall.go, helm v4.2.0.

import { CRD } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import { type Prose, say } from '../../util/prose';
import { HELM_DELETION, HELM_POLICY } from '../annotations';
import { absent, divided, spared } from '../applied';
import type { Exclusion, Lane, Strategy } from '../assignment';
import { dropped, eventsOf, goesOnSuccess, hookLanes, isInCrdsFolder, whyLane } from '../helm';
import { DELETING, deletingBase } from './base';

const deletionCode = { code: HELM_DELETION };

function keptHook(object: KubeObject, events: readonly string[]): Exclusion {
  const fate = goesOnSuccess(object)
    ? say`Its ${deletionCode} has already removed it after each successful run.`
    : say`It stays if it has ever run.`;
  const isLeft = !goesOnSuccess(object) && events.some((event) => /-(install|upgrade)$/.test(event));
  return (isLeft ? spared : absent)(
    object,
    'other hook',
    () => say`It is a hook for ${events.join(', ')}, and an uninstall deletes no hook of another event. ${fate}`,
  );
}

function exclusionOf(object: KubeObject): Exclusion | undefined {
  if (isInCrdsFolder(object))
    return spared(
      object,
      'CRD folder',
      () => say`It is in the chart's ${{ code: 'crds/' }} folder, which Helm never deletes.`,
    );
  const events = eventsOf(object);
  if (events.length > 0)
    return (
      dropped(object) ?? (events.some((event) => event.endsWith('-delete')) ? undefined : keptHook(object, events))
    );
  const policy = object.annotations[HELM_POLICY];
  if (policy === undefined) return undefined;
  // `filterManifestsToKeep` in resource_policy.go neither deletes nor reports an object with any other value.
  const silence = policy.trim().toLowerCase() === 'keep' ? '' : ' Any value does that, but Helm reports only "keep".';
  return spared(object, 'kept', () => say`Its ${{ code: HELM_POLICY }} is "${policy}", so Helm keeps it.${silence}`);
}

function explain(object: KubeObject): Prose[] {
  if (eventsOf(object).length === 0)
    return [whyLane(object), say`Helm deletes neighbours of one kind together, and does not wait for them to be gone.`];
  const fate = goesOnSuccess(object)
    ? say`Its ${deletionCode} removes it once the hooks of its event have succeeded.`
    : object.groupKind === CRD
      ? say`Helm never deletes a hook that is a CRD.`
      : say`It is left behind, since it has no ${{ code: `${HELM_DELETION}: hook-succeeded` }}.`;
  return [whyLane(object), say`The uninstall creates it. ${fate}`];
}

export const helmDeletion: Strategy = {
  ...DELETING,
  laneWord: 'step',
  caveat: 'Helm waits for each hook. It deletes the manifests kind by kind, and waits at most once, at their end.',
  assign(inventory, options) {
    const { members, excluded } = divided(inventory.objects, exclusionOf);
    const running = (event: string, title: string): Lane[] =>
      hookLanes(event, title, members).map((lane) => ({ ...lane, creates: true }));
    const lanes: Lane[] = [
      ...running('pre-delete', 'Pre-delete'),
      { name: 'Manifests', members: members.filter((object) => eventsOf(object).length === 0) },
      ...running('post-delete', 'Post-delete'),
    ];
    return {
      ...deletingBase(inventory, options),
      tool: 'helm',
      lanes: lanes.filter((lane) => lane.members.length > 0),
      excluded,
      explain,
      refuse: (object) => [say`Helm takes the step from the manifest, not from an order.`, whyLane(object)],
    };
  },
};
