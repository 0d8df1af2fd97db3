import { describeAddress } from '../graph/directory';
import { Graph } from '../graph/graph';
import { Inventory } from '../graph/inventory';
import { stepsOf, valueAtSteps } from '../kube/fieldPath';
import type { KubeObject } from '../kube/object';
import type { MutatorRun } from '../mutate/run';
import { groupBy } from '../util/collections';
import { sameData } from '../util/json';
import { listed, type Prose, say } from '../util/prose';
import { type CheckContext, isFirm, isStated } from './context';
import { type Finding, findingOn } from './finding';
import { groupFindings, sortFindings } from './groups';
import { refusedResults } from './refusedResults';
import type { Review } from './review';

/** A run of the mutators, with its findings. It stays valid for any order of the same lanes. */
export interface Mutation extends MutatorRun {
  findings: readonly Finding[];
}

/** Maps each original to its mutated copy. Findings name the originals, because only those have cards. */
type Results = ReadonlyMap<KubeObject, KubeObject>;

function collisions(results: Results): Finding[] {
  const named = [...results].filter(([, result]) => !result.generated);
  return [...groupBy(named, ([, result]) => result.id)].flatMap(([id, sharing]) =>
    sharing.length === 1
      ? []
      : sharing.map(([object]): Finding => {
          const others = sharing
            .slice(0, 4)
            .map(([one]) => one)
            .filter((one) => one !== object);
          return findingOn(object, 'duplicate', {
            related: others,
            cause: 'mutators: one id',
            title: say`The mutators give several objects one id`,
            message: say`The mutators turn ${object} into ${id}, as they do ${listed(others)}. Only one of them could be created.`,
            advice: say`Narrow the step that changes the name or namespace with a selector.`,
          });
        }),
  );
}

/** How an ownerReference no longer leads to its owner, or undefined if it still does. */
function breakage(owned: KubeObject, owner: KubeObject, before: KubeObject): Prose | undefined {
  const reference = owned.ownerReferences.find(({ uid, name }) =>
    before.uid ? uid === owner.uid : name === owner.name,
  );
  if (!reference) return say`it no longer has an ownerReference with that owner's ${before.uid ? 'uid' : 'name'}`;
  if (reference.name !== owner.name || reference.groupKind !== owner.groupKind) {
    return say`the owner is now ${owner.kind} ${owner.name}, while its ownerReference says ${reference.kind} ${reference.name}`;
  }
  return owner.namespace && owner.namespace !== owned.namespace ? say`they are now in different namespaces` : undefined;
}

function brokenOwners(results: Results, context: CheckContext): Finding[] {
  const { move } = context.assignment;
  return [...results].flatMap(([object, result]) =>
    (move?.ownership ?? context.graph).ownersOf(object).flatMap((link): Finding[] => {
      const owner = link.to && results.get(link.to);
      if (!link.to || !owner || link.type === 'predicted' || (result === object && owner === link.to)) return [];
      // Only a Secret's soft owner goes by name. Other soft owners are references, which are checked below.
      const isNamedAfter =
        result.namespace === owner.namespace && result.name === owner.name + object.name.slice(link.to.name.length);
      const how =
        link.type === 'soft'
          ? object.kind === 'Secret' && !isNamedAfter
            ? say`it is no longer named after that Cluster, in its namespace`
            : undefined
          : breakage(result, owner, link.to);
      if (!how) return [];
      // Removing an ownerReference is deliberate, so it is only a warning, though a restore may skip the object.
      const wasRemoved = link.type !== 'soft' && result.ownerReferences.length < object.ownerReferences.length;
      return [
        findingOn(object, 'broken-owner', {
          severity: wasRemoved ? 'warning' : 'error',
          related: [link.to],
          chain: [[link.to, object]],
          cause: `mutators: owner ${wasRemoved} ${link.to.groupKind}`,
          title: say`The mutators part objects from the ${link.to.kind} that owns them`,
          message: say`${object} is owned by ${link.to}, but after the mutators ${how}. A restore would skip it, or the target would delete it.`,
          advice: say`Change the ownerReferences in step with the owner, or leave the owner as it is.`,
        }),
      ];
    }),
  );
}

function danglingReferences(results: Results, { graph, assignment: { move } }: CheckContext): Finding[] {
  const objects = graph.inventory.objects.map((object) => results.get(object) ?? object);
  const after = new Graph(new Inventory(objects, graph.inventory.catalogue), {
    home: move?.discovery.namespace || undefined,
    predictOwners: false,
  });
  const arriving = new Set(results.values());
  return [...results].flatMap(([object, result]) => {
    const broken = after.referencesOf(result).filter((one) => isStated(one) && !(one.to && arriving.has(one.to)));
    return broken.flatMap((reference): Finding[] => {
      const { path, address } = reference;
      const target = graph.referencesOf(object).find((one) => one.path === path && isStated(one))?.to;
      if (!target || !results.has(target)) return [];
      // A field that was changed may name something that the target has already.
      const steps = stepsOf(path);
      const isRedirected = !sameData(
        valueAtSteps(object.body, steps) ?? null,
        valueAtSteps(result.body, steps) ?? null,
      );
      return [
        findingOn(object, 'missing-reference', {
          severity: !isFirm(reference) ? 'note' : isRedirected ? 'warning' : 'error',
          related: [target],
          chain: [[target, object]],
          cause: `mutators: dangling ${target.groupKind}`,
          title: say`The mutators leave a reference to ${target.kind} dangling`,
          message: say`${object} refers to ${target} in ${{ code: path }}. After the mutators that field names ${describeAddress(address)}, which is not among the results.`,
          advice: say`Change the reference and its target together.`,
        }),
      ];
    });
  });
}

export function findingsOfMutators(results: Results, context: CheckContext): Finding[] {
  if ([...results].every(([object, result]) => object === result)) return [];
  return sortFindings([
    ...collisions(results),
    ...refusedResults(results),
    ...brokenOwners(results, context),
    ...danglingReferences(results, context),
  ]).map((finding) => ({ ...finding, isByMutators: true }));
}

/** Adds the mutators' findings to a review, and removes the findings that the mutators have fixed. */
export function reviewAfter(
  review: Review,
  added: readonly Finding[],
  isSettled: (finding: Finding) => boolean,
): Review {
  const findings = sortFindings([...review.findings.filter((finding) => !isSettled(finding)), ...added]);
  return { ...review, findings, groups: groupFindings(findings) };
}
