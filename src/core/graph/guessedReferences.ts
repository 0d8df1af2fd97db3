import type { Field, Steps } from '../kube/fieldPath';
import { spellStep, stepsOf, valueAtSteps } from '../kube/fieldPath';
import { CONFIG_MAP, SECRET } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { only } from '../util/collections';
import { isMapping, type Json, textAt } from '../util/json';
import type { KindKnowledge } from './catalogue';
import { isIgnored } from './catalogue';
import type { Directory } from './directory';
import type { Reference } from './reference';
import type { ReferenceRule } from './rule';
import { readReference } from './tableReferences';

/** What lies below these keys describes another cluster, or other objects. */
export const FOREIGN = new Set([
  'extraEnvs',
  'vpcCni',
  'nodeRef',
  'values',
  'manifest',
  'manifests',
  'patches',
  'fieldRef',
]);

const guess = (...to: string[]): ReferenceRule => ({ from: [], paths: [], to });

const GUESSES: readonly { key: RegExp; rule: ReferenceRule }[] = [
  { key: /[sS]ecret(Key)?Refs?$|[sS]ecretName$/, rule: guess(SECRET) },
  { key: /[cC]onfigMap(Key)?Refs?$|[cC]onfigMapName$/, rule: guess(CONFIG_MAP) },
  // Any other `...Ref` has to state its target's kind, or have a name that only one object has.
  { key: /Refs?$/, rule: guess() },
];

export const isGuessedAt = ({ basis }: KindKnowledge): boolean => basis !== 'source';

/** Whether a guess looks under this key for a name, for a mapping with a name, or not at all (`foreign`). */
export function guessAbout(key: string): 'name' | 'mapping' | 'foreign' | undefined {
  if (FOREIGN.has(key)) return 'foreign';
  const rule = ruleFor(key);
  return rule && (rule.to.length > 0 ? 'name' : 'mapping');
}

function ruleFor(key: string): ReferenceRule | undefined {
  return GUESSES.find((candidate) => candidate.key.test(key))?.rule;
}

/** For custom kinds whose source nobody has read: fields under `spec` whose names follow the API conventions. */
export function guessedReferences(object: KubeObject, directory: Directory): Reference[] {
  const knowledge = directory.inventory.catalogue.of(object.groupKind);
  if (!isGuessedAt(knowledge)) return [];
  const references: Reference[] = [];
  const pending: Field[] = [{ path: 'spec', value: object.body.spec ?? null }];
  for (const parent of pending) {
    if (!isMapping(parent.value)) continue;
    for (const [key, value] of Object.entries(parent.value)) {
      if (FOREIGN.has(key)) continue;
      const rule = ruleFor(key);
      if (!rule && typeof value !== 'object') continue;
      for (const field of itemsOf(parent.path + spellStep(key), value)) {
        const reference =
          rule && (readReference(object, field, rule, directory) ?? byNameAlone(object, field, directory));
        if (reference) references.push({ ...reference, basis: 'guessed', rule: undefined });
        else pending.push(field);
      }
    }
  }
  // If the named object is in another namespace, the guess was wrong, and findings/suspicion.ts handles the field.
  const isElsewhere = ({ to, address }: Reference): boolean =>
    !to && directory.inventory.named(address.name).some(({ groupKind }) => groupKind === address.groupKind);
  return references.filter((one) => !isElsewhere(one) && !isIgnored(object.body, stepsToName(one), knowledge));
}

/** Where the name of a guessed reference is written: in its field, or in the mapping there. */
export function stepsToName({ from, path }: Pick<Reference, 'from' | 'path'>): Steps {
  const steps = stepsOf(path);
  return isMapping(valueAtSteps(from.body, steps)) ? [...steps, 'name'] : steps;
}

/** A reference that has only a name counts if exactly one other object beside the referrer is called that. */
function byNameAlone(object: KubeObject, field: Field, directory: Directory): Reference | undefined {
  const isBeside = (other: KubeObject): boolean =>
    other !== object && directory.namespaceOf(other) === directory.namespaceOf(object);
  const target = only(directory.inventory.named(textAt(field.value, 'name')).filter(isBeside));
  return target && readReference(object, field, guess(target.groupKind), directory);
}

function itemsOf(path: string, value: Json): Field[] {
  return Array.isArray(value)
    ? value.map((item, index) => ({ path: `${path}[${index}]`, value: item }))
    : [{ path, value }];
}
