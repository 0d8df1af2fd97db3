// internal/cli/down.go, and `assembleK8sByWorkload` in internal/tiltfile/tiltfile_state.go, tilt v0.36.3.

import type { Inventory } from '../../graph/inventory';
import { POD_TEMPLATES } from '../../graph/table/kubernetes';
import { NAMESPACE, SERVICE } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import { Selections } from '../../kube/selections';
import { groupBy } from '../../util/collections';
import { type Json, valueAt } from '../../util/json';
import { type Prose, say } from '../../util/prose';
import { TILT_POLICY } from '../annotations';
import { divided, spared } from '../applied';
import type { Exclusion, Lane, Strategy } from '../assignment';
import { DELETING, deletingBase } from './base';

const BY_WORKLOAD = say`Tilt takes the workloads from the last in the input to the first, each followed by its Services.`;

function exclusionOf(object: KubeObject): Exclusion | undefined {
  if (object.annotations[TILT_POLICY] === 'keep')
    return spared(object, 'kept', () => say`It is annotated ${{ code: `${TILT_POLICY}: keep` }}, so Tilt keeps it.`);
  if (object.groupKind !== NAMESPACE) return undefined;
  return spared(
    object,
    'Namespace',
    () => say`Tilt keeps Namespaces, unless it is given ${{ code: '--delete-namespaces' }}.`,
  );
}

/** Tilt looks in pod templates, and a bare Pod has none. */
function templateLabelsOf({ groupKind, body }: KubeObject): Json | undefined {
  const path = POD_TEMPLATES.get(groupKind);
  return path?.length ? valueAt(body, ...path, 'metadata', 'labels') : undefined;
}

/** Maps each workload and Service to the workload of its Tilt resource. A Service joins the first that it selects. */
function resourcesIn(inventory: Inventory): Map<KubeObject, KubeObject> {
  const workloads = inventory.objects.filter(({ groupKind }) => POD_TEMPLATES.has(groupKind));
  const inOwnNamespace = new Selections(workloads, ({ namespace }) => namespace, templateLabelsOf);
  const anywhere = new Selections(workloads, () => '', templateLabelsOf);
  const resources = new Map(workloads.map((workload) => [workload, workload]));
  for (const service of inventory.ofKind(SERVICE)) {
    const selector = { matchLabels: valueAt(service.body, 'spec', 'selector') ?? {} };
    const [workload] = ['', 'default'].includes(service.namespace)
      ? anywhere.matching('', selector)
      : inOwnNamespace.matching(service.namespace, selector);
    if (workload) resources.set(service, workload);
  }
  return resources;
}

function whyLane(object: KubeObject, workload: KubeObject | undefined): Prose {
  if (!workload)
    return say`It is no workload and no Service of one, so it is in Tilt's resource ${{ strong: 'uncategorized' }}, which goes first.`;
  return workload === object
    ? say`It is a workload, so it is a Tilt resource of its own.`
    : say`It selects the Pods of ${workload}, so it is in the Tilt resource of that workload.`;
}

export const tiltDeletion: Strategy = {
  ...DELETING,
  laneWord: 'step',
  caveat: 'tilt down waits for nothing. A Tiltfile can group and order its resources differently.',
  assign(inventory, options) {
    const { members, excluded } = divided(inventory.objects, exclusionOf);
    const resources = resourcesIn(inventory);
    const byWorkload = groupBy(members, (object) => resources.get(object));
    const inTurn = inventory.objects.toReversed().flatMap((workload) => {
      const own = byWorkload.get(workload) ?? [];
      return [...own.filter((one) => one === workload), ...own.filter((one) => one !== workload).reverse()];
    });
    const lanes: Lane[] = [
      { name: 'Uncategorized', members: byWorkload.get(undefined) ?? [] },
      { name: 'Workloads', members: inTurn, fixed: { by: 'input', why: BY_WORKLOAD } },
    ];
    return {
      ...deletingBase(inventory, options),
      tool: 'tilt',
      lanes: lanes.filter((lane) => lane.members.length > 0),
      excluded,
      explain: (object) => [whyLane(object, resources.get(object))],
      refuse: (object) => [
        whyLane(object, resources.get(object)),
        say`Only ${{ code: 'k8s_resource' }} in the Tiltfile changes that.`,
      ],
    };
  },
};
