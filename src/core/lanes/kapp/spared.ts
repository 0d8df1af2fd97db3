import { KAPP_CONFIG, NAMESPACE } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import { say } from '../../util/prose';
import { absent, divided, spared } from '../applied';
import type { Exclusion, Strategy } from '../assignment';
import { DELETE_STRATEGY, EXISTS, NOOP } from './annotations';

const SYSTEM_NAMESPACES = ['default', 'kube-system', 'kube-public', 'kube-node-lease'];

function asConfig(object: KubeObject): Exclusion | undefined {
  if (object.groupKind !== KAPP_CONFIG) return undefined;
  return absent(object, 'kapp config', () => say`It holds settings for kapp, and no cluster serves its kind.`);
}

/** Excludes objects that are not part of the app, which kapp neither applies nor deletes. */
export function notInApp(object: KubeObject): Exclusion | undefined {
  if (NOOP in object.annotations)
    return spared(object, 'noop', () => say`It is annotated ${{ code: NOOP }}, so kapp leaves it alone.`);
  if (!(EXISTS in object.annotations)) return asConfig(object);
  return spared(
    object,
    'made elsewhere',
    () => say`It is annotated ${{ code: EXISTS }}, so kapp waits for it to appear, and never creates or deletes it.`,
  );
}

/** Whether the object is in kapp's change graph, even if only for others to wait for. */
export const isChange = (object: KubeObject, deletes: boolean): boolean =>
  deletes ? !notInApp(object) : object.groupKind !== KAPP_CONFIG && !(NOOP in object.annotations);

export const isSystemNamespace = ({ groupKind, name }: KubeObject): boolean =>
  groupKind === NAMESPACE && SYSTEM_NAMESPACES.includes(name);

/** pkg/kapp/clusterapply/delete_change.go. */
export function orphaned(object: KubeObject): Exclusion | undefined {
  if (isSystemNamespace(object)) return spared(object, 'kept', () => say`kapp never deletes this Namespace.`);
  if (object.annotations[DELETE_STRATEGY] !== 'orphan') return undefined;
  return spared(
    object,
    'orphaned',
    () => say`It is annotated ${{ code: `${DELETE_STRATEGY}: orphan` }}, so kapp only takes it out of the app.`,
  );
}

/** Takes kapp Configs out of any strategy's lanes, since no tool applies them. */
export const withoutConfigs = (strategy: Strategy): Strategy => ({
  ...strategy,
  assign(inventory, options, tool) {
    const assignment = strategy.assign(inventory, options, tool);
    if (inventory.ofKind(KAPP_CONFIG).length === 0) return assignment;
    const parts = assignment.lanes.map((lane) => ({ ...lane, ...divided(lane.members, asConfig) }));
    const lanes = parts.filter(({ members }) => members.length > 0);
    // The strategy still counts the lanes that held nothing else.
    const numbers = parts.flatMap(({ members }, at) => (members.length > 0 ? at : []));
    const original = (lane: number): number => numbers[lane] ?? lane;
    return {
      ...assignment,
      lanes,
      explain: (object, lane) => assignment.explain(object, original(lane)),
      refuse: (object, from, to) => assignment.refuse(object, original(from), original(to)),
      excluded: [...assignment.excluded, ...parts.flatMap(({ excluded }) => excluded)],
    };
  },
});
