import { describeAddress } from '../graph/directory';
import { describesCluster } from '../graph/inventory';
import type { Owner } from '../graph/link';
import { CLUSTER, SECRET } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import type { ProviderRecord } from '../kube/providerRecords';
import { listed, type Prose, say } from '../util/prose';
import type { Blockage } from './blockage';
import { CLUSTERCTL_LABEL, MOVE_LABEL, moveLabelOf } from './labels';
import type { Move } from './move';
import { does } from './releases';
import { clusterNameInSecret } from './softOwners';
import { whySelected } from './whyMoved';

export type StayCause =
  | 'aborted'
  | 'skipped'
  | 'built-in'
  | 'unlabelled-crd'
  | 'unknown-crd'
  | 'other-namespace'
  | 'unselected'
  | 'other-cluster';

/** The first of clusterctl's steps that an object does not pass. */
export function stayCause(object: KubeObject, { discovery, selected, blocked }: Move): StayCause {
  if (discovery.spared.has(object)) return 'other-cluster';
  if (blocked.has(object)) return 'skipped';
  if (selected.has(object)) return 'aborted';
  if (discovery.seen.has(object)) return 'unselected';
  const { labels, basis } = discovery.factsOf(object.groupKind);
  if (basis === 'built-in' && labels === 'unseen') return 'built-in';
  if (!discovery.inScope(object)) return 'other-namespace';
  return basis === 'crd' ? 'unlabelled-crd' : 'unknown-crd';
}

export function explainStay(object: KubeObject, move: Move): Prose {
  const blockage = move.blocked.get(object);
  return blockage
    ? say`It is selected because ${whySelected(object, move)}, but ${whySkipped(object, blockage, move)}.`
    : say`It stays because ${whyStays(object, move)}.`;
}

/** A clause that follows "because", for an object that is not selected. */
export function whyStays(object: KubeObject, move: Move): Prose {
  if (describesCluster(object)) return say`clusterctl never moves a ${object.kind}`;
  const labelIsIdle = moveLabelOf(object) ? ', so its move label does nothing' : '';
  const label = { code: CLUSTERCTL_LABEL };
  switch (stayCause(object, move)) {
    case 'aborted': {
      const absent = move.abort ? describeAddress(move.abort.address) : '';
      return say`clusterctl aborts when it cannot fetch ${absent}, which is not in the input`;
    }
    case 'other-cluster':
      return say`none of the chosen Clusters owns it or refers to it`;
    case 'built-in':
      return say`clusterctl lists no built-in kind but Secret and ConfigMap${labelIsIdle}`;
    case 'unlabelled-crd':
      return say`its CRD lacks the label ${label} and clusterctl never lists that kind${labelIsIdle}`;
    case 'unknown-crd':
      return say`its CRD is not in the input and is assumed to lack the label ${label}${labelIsIdle}`;
    case 'other-namespace':
      return say`it is in namespace ${move.graph.namespaceOf(object)}, and the move takes ${move.discovery.namespace}${whyUnread(object, move)}`;
    default:
      return whyUnselected(object, move);
  }
}

/** Explains why clusterctl does not read a Secret in an infrastructure provider's namespace, as it normally would. */
function whyUnread({ groupKind, namespace }: KubeObject, { discovery }: Move): string {
  const { release } = discovery;
  const isThere = ({ type, object }: ProviderRecord): boolean =>
    type === 'InfrastructureProvider' && object.namespace === namespace;
  if (groupKind !== SECRET || !discovery.providers.some(isThere)) return '';
  return does(release, 'readsProviderSecrets')
    ? '. clusterctl does not read the Secrets of a provider that the operator installed'
    : `. clusterctl ${release} does not read the Secrets in a provider's namespace`;
}

function whyUnselected(object: KubeObject, move: Move): Prose {
  const owners = move.ownership.ownersOf(object);
  const [owner] = owners;
  if (!owner) return say`it has no owner and no move label`;
  const labelled = owners.find(({ to }) => to && move.selected.has(to))?.to;
  if (labelled) return say`it has no move label, and the one that selects its owner, ${labelled}, is not inherited`;
  const clusterName = object.groupKind === SECRET ? clusterNameInSecret(object.name) : undefined;
  const lostConvention =
    clusterName && move.graph.beside(object, CLUSTER, clusterName)
      ? '; its name would tie it to the Cluster only if it had no owner'
      : '';
  if (!owner.to) return say`it has no move label and its owner ${describeAbsent(object, owner, move)}${lostConvention}`;
  return say`it has no move label and its owner, ${owner.to}, does not move${lostConvention}`;
}

function describeAbsent(object: KubeObject, owner: Owner, { graph }: Move): Prose {
  if (owner.to) return [];
  const { groupKind, kind, name } = owner.reference;
  const sameNamed = graph.beside(object, groupKind, name);
  return sameNamed
    ? say`is matched by uid, and ${sameNamed} has a different one`
    : say`${kind} ${name} is not in the input`;
}

/** A clause on what holds a selected object back, down to the first cause. */
export function whySkipped(object: KubeObject, { owner, origin, cycle }: Blockage, move: Move): Prose {
  if (cycle) {
    const others = listed(
      cycle
        .slice(0, 5)
        .filter((member) => member !== object)
        .slice(0, 3),
      3,
    );
    if (cycle.length === 1) return say`it is its own owner, so it never gets a group`;
    return say`it is in a cycle of owners with ${others}${cycle.length > 4 ? ', among others' : ''}, so it never gets a group`;
  }
  if (!owner.to) return say`clusterctl skips it: its owner ${describeAbsent(object, owner, move)}`;
  const first = origin === object ? undefined : move.blocked.get(origin);
  if (!first) return say`clusterctl skips it: its owner, ${owner.to}, stays because ${whyStays(owner.to, move)}`;
  const start = first.cycle
    ? say`a cycle of owners through ${origin}`
    : first.owner.to
      ? say`${first.owner.to}, which owns ${origin} and does not move`
      : say`${origin}, whose owner ${describeAbsent(origin, first.owner, move)}`;
  return say`its owner, ${owner.to}, is skipped, so it is too. That starts with ${start}`;
}

export function remedyFor(object: KubeObject, cause: StayCause, { ownership, groups }: Move): Prose {
  const label = { code: MOVE_LABEL };
  const ownerStays = ownership.ownersOf(object).some(({ to }) => !to || !groups.has(to));
  switch (cause) {
    case 'aborted':
      return say`If the cluster has that object, add it to the input.`;
    case 'skipped':
      return say`Every owner has to move, or be removed from its ownerReferences. A move label does not unblock an object.`;
    case 'other-cluster':
      return say`Choose its Cluster too, or move the whole namespace.`;
    case 'built-in':
      return say`Apply it to the target yourself.`;
    case 'other-namespace':
      return say`Move that namespace too, or copy the object to the target yourself.`;
    case 'unknown-crd':
      return say`Add its CRD to the input, or change the assumption.`;
    case 'unlabelled-crd':
      return say`Label its CRD ${{ code: CLUSTERCTL_LABEL }}. The object then needs an owner that moves, or a move label.`;
    case 'unselected':
      return ownerStays
        ? say`The label ${label} would select it, but it would still be skipped until every owner moves.`
        : say`The label ${label} would select it.`;
  }
}
