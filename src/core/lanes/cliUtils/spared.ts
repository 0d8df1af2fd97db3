import type { KubeObject } from '../../kube/object';
import { say } from '../../util/prose';
import { LOCAL_CONFIG } from '../annotations';
import { absent, spared } from '../applied';
import type { Exclusion } from '../assignment';
import type { WaitGraph } from '../waiting/waitGraph';

export const ON_REMOVE = 'cli-utils.sigs.k8s.io/on-remove';
/** `NoDeletion` in pkg/common/common.go. */
export const KEEPING: Readonly<Record<string, string>> = {
  [ON_REMOVE]: 'keep',
  'client.lifecycle.config.k8s.io/deletion': 'detach',
};

const INVENTORY_LABEL = 'cli-utils.sigs.k8s.io/inventory-id';

/** pkg/live/rgpath.go in kpt 23c57d7f, and `SplitUnstructureds` in cli-utils. */
export function notApplied(object: KubeObject): Exclusion | undefined {
  const { groupKind, annotations, labels } = object;
  if (groupKind === 'Kptfile.kpt.dev')
    return absent(object, 'package file', () => say`A Kptfile describes the package, and is never applied.`);
  if (groupKind === 'ResourceGroup.kpt.dev' || (groupKind === 'ConfigMap' && INVENTORY_LABEL in labels))
    return absent(
      object,
      'inventory',
      () => say`It is the inventory, which the tool writes before the first stage and deletes after the last.`,
    );
  if ((annotations[LOCAL_CONFIG] ?? 'false') === 'false') return undefined;
  return absent(object, 'local config', () => say`It is annotated ${{ code: LOCAL_CONFIG }}, so kpt never applies it.`);
}

export const sparingMarkOn = ({ annotations }: KubeObject): [string, string] | undefined =>
  Object.entries(KEEPING).find(([key, value]) => annotations[key] === value);

/** `PreventRemoveFilter` keeps marked objects, and `DependencyFilter` keeps all that they depend on. */
export function keptIn(waiting: WaitGraph): (object: KubeObject) => Exclusion | undefined {
  const marked = waiting.objects.filter(sparingMarkOn);
  const places = new Map(marked.map((object, at) => [object, at]));
  const keeperOf = waiting.leastAbove((object) => places.get(object) ?? marked.length);
  return (object) => {
    const mark = sparingMarkOn(object);
    if (mark) return spared(object, 'kept', () => say`It is annotated ${{ code: mark.join(': ') }}, so it stays.`);
    const keeper = marked[keeperOf(object)];
    return (
      keeper &&
      spared(object, 'still needed', () => say`${keeper} is kept and depends on it, so its deletion is skipped too.`)
    );
  };
}
