// Finds undeclared references: strings in moving objects that equal the name of an object that stays.

import type { Move } from '../clusterctl/move';
import { describedField } from '../graph/crdSchema';
import { stepsToName } from '../graph/guessedReferences';
import type { Mention } from '../graph/mentions';
import { mentionsIn } from '../graph/mentions';
import { spellPath } from '../kube/fieldPath';
import { CONFIG_MAP, SECRET } from '../kube/kinds';
import { isBuiltInGroup } from '../kube/knownKinds';
import type { KubeObject } from '../kube/object';
import type { SuggestedReference } from '../providers/teach';
import type { NonEmpty } from '../util/collections';
import { append, groupBy } from '../util/collections';
import { isStated, isSuspect } from './context';
import { suggestedReferencesFor } from './suggestedReference';

export interface Suspicion {
  from: KubeObject;
  to: KubeObject;
  /** The field, with real indexes. */
  path: string;
  /** Why this seems to be a reference, as a clause. Undefined if only the name matches. */
  evidence: string | undefined;
  confirm: SuggestedReference;
  dismiss: SuggestedReference;
}

/** Other words that fields use for a kind. */
const SYNONYMS: ReadonlyMap<string, RegExp> = new Map([
  [SECRET, /\b(secret|credential|cred|token|password|kubeconfig|cert|certificate)s?\b/],
  [CONFIG_MAP, /\bconfig ?maps?\b/],
]);

const REFERENCE_WORD = /\b(ref|reference|name|from)s?$/;
/** Fields that name something other than an object, or an object of one particular kind. */
const OTHER_THING =
  /\b(cluster|host|user|node|container|domain|dns|display|release|chart|repo|file|bucket|service account) ?name$|\b(namespace|kind|type|version|region|zone|key|path|role|tags?|image)$/;

/** Common values of settings, which match an object's name only by chance. */
const SETTING = /^(default|main|master|none|all|auto|true|false|latest|public|private|standard|system)$/;

const wordsIn = (text: string): string =>
  text
    .replace(/([a-z\d])([A-Z])|([A-Z])(?=[A-Z][a-z])/g, '$1$3 $2')
    .replace(/[^a-z\d]+/gi, ' ')
    .trim()
    .toLowerCase();

/** Matches the kind's last word, so that `pool` finds an IPPool. */
function namesKind(words: string, { groupKind, kind }: KubeObject): boolean {
  const word = wordsIn(kind).split(' ').at(-1);
  return SYNONYMS.get(groupKind)?.test(words) ?? words.split(' ').some((one) => one === word || one === `${word}s`);
}

/** Whether the mention could mean this object, by place and stated kind. */
function couldMean(
  { namespace, isPlaced, kind }: Mention,
  from: KubeObject,
  to: KubeObject,
  { graph, discovery }: Move,
): boolean {
  if (to === from || (kind !== '' && kind !== to.kind)) return false;
  const [here, there] = [graph.namespaceOf(from), graph.namespaceOf(to)];
  if (there === '' || there === graph.resolved(namespace)) return true;
  if (isPlaced) return false;
  // For a cluster-scoped object, the controller looks in its own namespace.
  return (
    there === here ||
    (here === '' && namespace === '' && (discovery.providerNamespaces.includes(there) || there.endsWith('-system')))
  );
}

/** The evidence that the mention refers to `to`. Undefined if it is no reference at all. */
function weigh(
  mention: Mention,
  from: KubeObject,
  to: KubeObject,
  { graph }: Move,
  isAmbiguous: boolean,
): Pick<Suspicion, 'evidence'> | undefined {
  const { inventory } = graph;
  const words = wordsIn(mention.words);
  const { isChoice, description } = describedField(from, mention.steps, inventory);
  if (isChoice) return undefined;
  if (mention.kind) return { evidence: 'the field states that kind and name' };
  const isNamed = namesKind(words, to) && !/\b(namespace|key|type|kind|path)$/.test(words);
  const isShaped = mention.isInReferenceShape || REFERENCE_WORD.test(words);
  // `default` and `main` are in many fields by chance, and so is a Cluster's name.
  const isRare = /[\d.-]/.test(to.name) && !isAmbiguous;
  // A provider's file lists all references of a kind, except in free-form fields, so ask for more evidence.
  const isFreeForm = mention.steps.includes('annotations') || mention.steps.includes('variables');
  if (inventory.catalogue.of(from.groupKind).basis === 'source' && !isFreeForm)
    return isNamed && isShaped && isRare ? { evidence: `the field's name points to a ${to.kind}` } : undefined;
  if (isNamed) return { evidence: `the field's name points to a ${to.kind}` };
  if (new RegExp(`\\b${to.kind}s?\\b`, to.groupKind === SECRET ? 'i' : '').test(description))
    return { evidence: `its CRD describes the field as naming a ${to.kind}` };
  const isForAnother = OTHER_THING.test(words) || [...SYNONYMS.values()].some((synonym) => synonym.test(words));
  if (isForAnother || (isBuiltInGroup(to.group) && !SYNONYMS.has(to.groupKind))) return undefined;
  if (mention.isInReferenceShape && !isAmbiguous) return { evidence: 'the field gives its name and its namespace' };
  if (!isRare)
    return SETTING.test(to.name) || (isAmbiguous && to.groupKind !== SECRET) ? undefined : { evidence: undefined };
  // A CRD description that mentions no object counts against the reference.
  const isDoubted = description !== '' && !/\b(refer\w*|objects?|namespace)\b/i.test(description);
  return { evidence: isDoubted ? undefined : 'the name is no common word, and nothing that moves has it' };
}

/** The suspected references to each object that stays. It costs one look-up for each string in what moves. */
export function suspicionsIn(
  move: Move,
  movers: readonly KubeObject[],
  stayers: readonly KubeObject[],
): Map<KubeObject, NonEmpty<Suspicion>> {
  const { graph } = move;
  const names = new Set(stayers.map(({ name }) => name));
  const staying = new Set(stayers);
  const placeOf = (namespace: string, name: string): string => `${namespace}/${name}`;
  const stayingAt = groupBy(stayers, (one) => placeOf(graph.namespaceOf(one), one.name));
  const stayingNamed = groupBy(stayers, ({ name }) => name);
  const movingAt = groupBy(
    movers.filter(({ name }) => names.has(name)),
    (one) => placeOf(graph.namespaceOf(one), one.name),
  );
  const found = new Map<KubeObject, NonEmpty<Suspicion>>();
  for (const from of names.size > 0 ? movers : []) {
    for (const { to, path } of graph.referencesOf(from).filter(isSuspect)) {
      if (to && staying.has(to))
        append(found, to, {
          from,
          to,
          path,
          evidence: "the field's name says that it is a reference",
          ...suggestedReferencesFor(from, stepsToName({ from, path }), to, graph),
        });
    }
    const mentions = mentionsIn(from, graph.inventory, (text) => names.has(text));
    const read = new Set(
      mentions.length > 0
        ? graph
            .referencesOf(from)
            // A user's rule that finds nothing may have the wrong kind or namespace.
            .filter(
              (one) => isStated(one) && (one.to || graph.inventory.catalogue.of(from.groupKind).basis === 'source'),
            )
            .flatMap(({ path }) => [path, `${path}.name`])
        : [],
    );
    const here = graph.namespaceOf(from);
    for (const mention of mentions.filter(({ steps }) => !read.has(spellPath(steps)))) {
      const places = [...new Set([graph.resolved(mention.namespace) || here, here, ''])].map((one) =>
        placeOf(one, mention.name),
      );
      const isPossible = (one: KubeObject): boolean => couldMean(mention, from, one, move);
      const near =
        here === '' ? (stayingNamed.get(mention.name) ?? []) : places.flatMap((one) => stayingAt.get(one) ?? []);
      const rivals = places.flatMap((one) => movingAt.get(one) ?? []);
      if (rivals.some((one) => isPossible(one) && (mention.kind !== '' || namesKind(wordsIn(mention.words), one))))
        continue;
      for (const to of near.filter(isPossible)) {
        const weighed = weigh(mention, from, to, move, rivals.length > 0);
        if (weighed)
          append(found, to, {
            ...weighed,
            from,
            to,
            path: spellPath(mention.steps),
            ...suggestedReferencesFor(from, mention.steps, to, graph),
          });
      }
    }
  }
  return found;
}
