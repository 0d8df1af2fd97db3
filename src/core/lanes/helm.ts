import { CRD } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { groupBy } from '../util/collections';
import { type Prose, say } from '../util/prose';
import { HELM_DELETION, HELM_HOOK, HELM_WEIGHT, integerAnnotation, listAnnotation, signed } from './annotations';
import { appliedBase, divided, spared } from './applied';
import type { Exclusion, Lane, Strategy } from './assignment';

// pkg/release/v1/util/manifest_sorter.go and pkg/action/hooks.go, helm v4.2.0.
const EVENTS = new Set([
  ...['install', 'upgrade', 'rollback', 'delete'].flatMap((action) => [`pre-${action}`, `post-${action}`]),
  'test',
  'test-success',
]);

const hookCode = { code: HELM_HOOK };
const weightCode = { code: HELM_WEIGHT };

export function eventsOf(object: KubeObject): string[] {
  return listAnnotation(object, HELM_HOOK).map((event) => event.toLowerCase());
}

function weightOf(object: KubeObject): bigint {
  return integerAnnotation(object, HELM_WEIGHT) ?? 0n;
}

/** Whether the file is in a chart's own `crds/` folder. One under `templates/` is an ordinary manifest. */
export function isInCrdsFolder({ chartFile, file, kind }: KubeObject): boolean {
  const folders = (chartFile || file).split(/[/\\]/).slice(0, -1);
  const isBare = folders.includes('crds') && !folders.includes('templates');
  return isBare && (chartFile !== '' || kind === 'CustomResourceDefinition');
}

/** Whether Helm deletes the hook once its event has succeeded. pkg/action/hooks.go never deletes a CRD. */
export const goesOnSuccess = (hook: KubeObject): boolean =>
  hook.groupKind !== CRD && listAnnotation(hook, HELM_DELETION).some((one) => one.toLowerCase() === 'hook-succeeded');

export function dropped(object: KubeObject): Exclusion | undefined {
  const unknown = eventsOf(object).find((event) => !EVENTS.has(event));
  if (unknown === undefined) return undefined;
  return {
    object,
    label: 'dropped',
    unexpected: true,
    isAbsent: true,
    reason: () => say`Helm drops it altogether: its ${hookCode} names "${unknown}", which is not a hook event.`,
    remedy: () => say`Correct or remove the annotation.`,
  };
}

function otherHook(object: KubeObject): Exclusion | undefined {
  const events = eventsOf(object);
  if (events.length === 0 || events.some((event) => event.endsWith('-install'))) return undefined;
  return spared(
    object,
    'other hook',
    () => say`It is a hook for ${events.join(', ')}, so an install does not create it.`,
  );
}

export function hookLanes(event: string, title: string, objects: readonly KubeObject[]): Lane[] {
  const why = say`Helm runs hooks of equal weight by name, before it looks at kinds. Change ${weightCode} to move one.`;
  const hooks = objects.filter((object) => eventsOf(object).includes(event));
  return [...groupBy(hooks, weightOf)]
    .sort(([a], [b]) => Number(a - b))
    .map(([weight, members]) => ({ name: `${title}, weight ${signed(weight)}`, members, fixed: { by: 'name', why } }));
}

export function whyLane(object: KubeObject): Prose {
  if (isInCrdsFolder(object)) return say`It is in the chart's ${{ code: 'crds/' }} folder, which Helm installs first.`;
  const events = eventsOf(object);
  if (events.length === 0) return say`It has no ${hookCode} annotation, so it is one of the release's manifests.`;
  return say`Its ${hookCode} is ${{ strong: events.join(', ') }}, and its ${weightCode} counts as ${signed(weightOf(object))}.`;
}

export const helm: Strategy = {
  laneWord: 'step',
  verb: 'installed',
  excludedLane: 'Not installed',
  caveat: 'A first install. Helm runs hooks one at a time and waits for each.',
  assign(inventory, options) {
    const crds = inventory.objects.filter(isInCrdsFolder);
    const templates = inventory.objects.filter((object) => !isInCrdsFolder(object));
    const { members: installed, excluded } = divided(templates, (object) => dropped(object) ?? otherHook(object));
    const lanes: Lane[] = [
      { name: 'CRD folder', members: crds, fixed: { by: 'input', why: say`Helm installs these files unsorted.` } },
      ...hookLanes('pre-install', 'Pre-install', installed),
      { name: 'Manifests', members: installed.filter((object) => eventsOf(object).length === 0) },
      ...hookLanes('post-install', 'Post-install', installed),
    ];
    return {
      ...appliedBase(inventory, options),
      tool: 'helm',
      lanes: lanes.filter(({ members }) => members.length > 0),
      excluded,
      explain: (object) => [whyLane(object)],
      refuse: (object) => [say`Helm takes the step from the manifest, not from an order.`, whyLane(object)],
    };
  },
};
