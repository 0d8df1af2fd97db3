import { CLUSTER_ROLE, CRD } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { say } from '../util/prose';
import { appliedBase } from './applied';
import type { Strategy } from './assignment';

// `ApplyAllStaged` in ssa/manager_apply.go, fluxcd/pkg e2cfd1a2. Its custom stage is empty by default.
const DEFINITIONS = { name: 'Definitions', holds: 'CRDs, Namespaces and ClusterRoles' };
const CLASSES = { name: 'Classes', holds: 'every kind whose name ends in Class' };
const RESOURCES = { name: 'Resources', holds: 'everything but definitions and classes' };

function stageOf({ kind, group, version }: KubeObject): typeof DEFINITIONS {
  const groupKind = `${kind.toLowerCase()}.${group}`;
  const isNamespace = groupKind === 'namespace.' && version === 'v1';
  if (isNamespace || groupKind === CRD.toLowerCase() || groupKind === CLUSTER_ROLE.toLowerCase()) return DEFINITIONS;
  return kind.endsWith('Class') ? CLASSES : RESOURCES;
}

export const flux: Strategy = {
  laneWord: 'stage',
  verb: 'applied',
  excludedLane: 'Not applied',
  caveat: 'Flux dry-runs a whole stage before it applies any of it.',
  assign: (inventory, options) => ({
    ...appliedBase(inventory, options),
    tool: 'flux',
    lanes: [DEFINITIONS, CLASSES, RESOURCES]
      .map((stage) => ({ name: stage.name, members: inventory.objects.filter((object) => stageOf(object) === stage) }))
      .filter(({ members }) => members.length > 0),
    explain(object) {
      const { name, holds } = stageOf(object);
      return [say`It is in the ${{ strong: name }} stage, which holds ${holds}.`];
    },
    refuse(object) {
      const { name, holds } = stageOf(object);
      return [say`Flux picks the stage by kind, whatever the order says. ${name} holds ${holds}.`];
    },
  }),
};
