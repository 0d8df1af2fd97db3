import type { Move } from '../../clusterctl/move';
import { CLUSTER } from '../../kube/kinds';
import { isClusterApiGroup } from '../../kube/knownKinds';
import type { KubeObject } from '../../kube/object';
import type { NonEmpty } from '../../util/collections';
import { say } from '../../util/prose';
import { isAutoCreated } from '../autoCreated';
import { mayYetMove } from '../causes';
import { type CheckContext, ofMove } from '../context';
import { type Finding, findingOn } from '../finding';
import { addressOf } from '../fixes/kubectl';
import { isRecreated } from '../remade';
import type { Suspicion } from '../suspicion';
import { suspicionsIn } from '../suspicion';
import { howItStays, staying } from './leftBehind';

/** Controllers usually adopt templates and what a topology names, which manifests cannot show yet. */
function mayBeAdopted({ from, to, path }: Suspicion, { graph }: Move): boolean {
  const isTemplate = to.kind.endsWith('Template') && isClusterApiGroup(to.group);
  return graph.isPredicted && (isTemplate || (from.groupKind === CLUSTER && path.startsWith('spec.topology')));
}

function findingFor(object: KubeObject, suspicions: NonEmpty<Suspicion>, move: Move, context: CheckContext): Finding {
  const sample = suspicions.find(({ evidence }) => evidence) ?? suspicions[0];
  const { from, path, evidence, confirm, dismiss } = sample;
  const related = [...new Set([from, ...suspicions.map((one) => one.from)])];
  const isAdopted = mayBeAdopted(sample, move);
  const isTelling =
    evidence !== undefined && !isAdopted && !isRecreated(object, context) && !mayYetMove(object, move, context);
  const { cause, pattern, advice, fixes } = staying(object, sample, move, context);
  const adoption = move.graph.isPredicted
    ? ' A controller may yet give it an owner, and then it moves: a dump would show that.'
    : '';
  return findingOn(object, 'left-behind', {
    severity: isTelling ? 'warning' : 'note',
    related,
    chain: related.map((user) => [object, user]),
    cause,
    title: pattern
      ? say`${object} seems to be needed, but stays behind`
      : say`clusterctl does not see the kind ${object.kind}, which seems to be needed`,
    pattern: pattern && {
      key: `inferred ${pattern.key}`,
      title: (subjects) => say`${subjects} seem to be needed, but stay behind`,
    },
    message: say`The target will not have ${object}, which ${from} seems to refer to in ${{ code: path }}. ${howItStays(object, move)} The reference is inferred: ${evidence ?? 'the field holds that name, though nothing else suggests it'}.${adoption}`,
    inferred: { confirm, dismiss },
    advice,
    fixes,
  });
}

/** Finds objects that stay although something that moves seems to name them. `leftBehind` has the known references. */
export const suspected = ofMove((move, context) => {
  const { graph, planned, assignment } = context;
  const isOpen = (object: KubeObject): boolean =>
    context.isUnclaimed(object) && !isAutoCreated({ address: addressOf(object, graph) }, graph, planned);
  const stayers = assignment.excluded.map(({ object }) => object).filter(isOpen);
  if (stayers.length === 0) return [];
  const movers = context.byId().filter((object) => context.arrives(object));
  return Array.from(suspicionsIn(move, movers, stayers), ([object, suspicions]) =>
    findingFor(object, suspicions, move, context),
  );
});
