import { CLUSTER_ROLE, CRD } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { groupBy } from '../util/collections';
import { say } from '../util/prose';
import { appliedBase, divided } from './applied';
import type { AssignOptions, Strategy } from './assignment';
import { appliedOnce, skippedBy } from './skipped';

// `ApplyAllStaged` in ssa/manager_apply.go, fluxcd/pkg e2cfd1a2.
const DEFINITIONS = { name: 'Definitions', holds: 'CRDs, Namespaces and ClusterRoles' };
const CLASSES = { name: 'Classes', holds: 'every kind whose name ends in Class' };
const CUSTOM = { name: 'Custom', holds: 'the kinds of --custom-apply-stage-kinds, but no definition or class' };
const RESOURCES = { name: 'Resources', holds: 'everything that no earlier stage takes' };

function stageOf(
  { kind, group, version }: Pick<KubeObject, 'kind' | 'group' | 'version'>,
  custom: AssignOptions['stage'] = [],
): typeof DEFINITIONS {
  const groupKind = `${kind.toLowerCase()}.${group}`;
  const isNamespace = groupKind === 'namespace.' && version === 'v1';
  if (isNamespace || groupKind === CRD.toLowerCase() || groupKind === CLUSTER_ROLE.toLowerCase()) return DEFINITIONS;
  if (kind.endsWith('Class')) return CLASSES;
  // As in Flux's flag, case matters, and an absent group means the core group.
  return custom.some((one) => one.kind === kind && (one.group ?? '') === group) ? CUSTOM : RESOURCES;
}

export const canBeStaged = (kind: Pick<KubeObject, 'kind' | 'group'>): boolean =>
  stageOf({ ...kind, version: 'v1' }) === RESOURCES;

export const flux: Strategy = {
  laneWord: 'stage',
  verb: 'applied',
  excludedLane: 'Not applied',
  caveat: 'Flux dry-runs a whole stage before it applies any of it.',
  assign(inventory, options) {
    const { members, excluded } = divided(inventory.objects, (object) => skippedBy('flux', object, inventory));
    const byStage = groupBy(members, (object) => stageOf(object, options.stage));
    return {
      ...appliedBase(inventory, options),
      tool: 'flux',
      lanes: [DEFINITIONS, CLASSES, CUSTOM, RESOURCES]
        .map((stage) => ({ name: stage.name, members: byStage.get(stage) ?? [] }))
        .filter((lane) => lane.members.length > 0),
      excluded,
      explain(object) {
        const stage = stageOf(object, options.stage);
        return [
          say`It is in the ${{ strong: stage.name }} stage, which holds ${stage.holds}.`,
          ...(stage === CUSTOM ? [say`Flux does not wait for this stage to be ready.`] : []),
          ...appliedOnce(object),
        ];
      },
      refuse(object) {
        const { name, holds } = stageOf(object, options.stage);
        return [say`Flux picks the stage by kind, whatever the rules say. ${name} holds ${holds}.`];
      },
    };
  },
};
