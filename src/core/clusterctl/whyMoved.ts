import { describeChain } from '../graph/chain';
import { isLink, type Link } from '../graph/link';
import { CLUSTER, SECRET } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { type Prose, say } from '../util/prose';
import { CLUSTERCTL_LABEL } from './labels';
import type { Move } from './move';
import { isExtra } from './selection';

const EXTRAS_FIRST = 'group 1 is for the Secrets and ConfigMaps that the backup has taken along';

export function explainMove(object: KubeObject, move: Move): Prose[] {
  const kept = whyKept(object, move);
  return [say`It moves because ${whySelected(object, move)}.`, whyGroup(object, move), ...(kept ? [kept] : [])];
}

export function whySelected(object: KubeObject, { selected, discovery }: Move): Prose {
  const selection = selected.get(object);
  switch (selection?.by) {
    case 'root':
      return say`it belongs to ${selection.root}`;
    case 'need':
      return say`a chosen Cluster needs it`;
    case 'label':
      return say`it has the label ${{ code: `${CLUSTERCTL_LABEL}/${selection.label}` }}`;
    case 'controller':
      return say`the controller of ${selection.of} is predicted to give it the label ${{ code: `${CLUSTERCTL_LABEL}/${selection.label}` }}`;
    case 'crd': {
      const has = discovery.factsOf(object.groupKind).basis === 'assumed' ? 'is assumed to have' : 'has';
      return say`its CRD ${has} the label ${{ code: `${CLUSTERCTL_LABEL}/${selection.label}` }}`;
    }
    case 'kind':
      return discovery.inScope(object)
        ? say`clusterctl takes every ${object.kind} in ${discovery.namespace ? 'the' : 'any'} namespace`
        : discovery.inBackup(object)
          ? say`it is in the backup`
          : say`a Cluster that moves uses it, although it is in another namespace`;
    default:
      return say`it is in the backup`;
  }
}

/** The owner in the latest group. */
function decisiveOwner(object: KubeObject, { ownership, groups }: Move): Link | undefined {
  const before = (groups.get(object) ?? 0) - 1;
  return ownership
    .ownersOf(object)
    .filter(isLink)
    .find(({ to }) => groups.get(to) === before);
}

function whyGroup(object: KubeObject, move: Move): Prose {
  const group = (move.groups.get(object) ?? 0) + 1;
  const start = say`It is in ${{ strong: `group ${group}` }} because`;
  const link = decisiveOwner(object, move);
  if (isExtra(object, move.discovery, move.ownership))
    return say`${start} the backup holds it for others that need it. Stock clusterctl does not restore it.`;
  if (!link) return say`${start} it has no owner${group > 1 ? `, and ${EXTRAS_FIRST}` : ''}.`;
  const owners = new Set(move.ownership.ownersOf(object).map(({ to }) => to)).size;
  const which = owners > 1 ? `the latest of its ${owners} owners` : 'its owner';
  return say`${start} ${which}, ${link.to}, is in group ${group - 1}.${howOwned(object, link)}`;
}

function howOwned(object: KubeObject, { type, evidence }: Link): Prose {
  if (type === 'predicted') return say` That owner is predicted from ${evidence}.`;
  if (type !== 'soft') return [];
  const ground =
    object.groupKind === SECRET
      ? 'the Secret is named after the Cluster'
      : object.groupKind === CLUSTER
        ? 'the Cluster uses that class'
        : 'the binding names that Cluster';
  return say` That is a soft owner, which clusterctl adds because ${ground}.`;
}

export function whyKept(object: KubeObject, { kept }: Move): Prose | undefined {
  const reason = kept.get(object);
  if (!reason) return undefined;
  const subject = reason.root === object ? say`it` : say`it is below ${reason.root}, which`;
  const ground = {
    'cluster-scoped': 'is cluster-scoped',
    'foreign-class': 'is in another namespace',
    'other-clusters': 'may be needed by Clusters that stay',
    'shared-class': 'is used by a Cluster in another namespace',
  }[reason.because];
  return say`It is copied and ${{ strong: 'kept in the source' }}, because ${subject} ${ground}.`;
}

export function refuseMove(object: KubeObject, from: number, to: number, move: Move): Prose[] {
  if (to < from && !decisiveOwner(object, move)) return [say`It has no owner, but ${EXTRAS_FIRST}.`];
  if (to < from) {
    return [
      say`Owners are created first, and ${from > 1 ? `this chain of ${from} owners` : 'this one'} puts it in group ${from + 1}:`,
      describeChain(object, (owned) => decisiveOwner(owned, move)),
    ];
  }
  const overtaken = move.ownership.dependentsOf(object).find((owned) => (move.groups.get(owned) ?? to + 1) <= to);
  return [
    say`clusterctl always takes the earliest group that an object's owners allow, and no order can change that.`,
    ...(overtaken ? [say`It would also no longer come before ${overtaken}, which it owns.`] : []),
  ];
}
