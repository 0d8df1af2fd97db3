import { isMapping, type Json } from '../manifest/json';
import { CONFIG_MAP, SECRET } from '../manifest/kinds';
import { isBuiltInGroup } from '../manifest/knownKinds';
import type { KubeObject } from '../manifest/object';
import type { Directory } from './directory';
import type { Field } from './fieldPath';
import type { Reference, ReferenceRule } from './reference';
import { isInTable, readReference } from './tableReferences';

/** What lies below these keys describes another cluster, or other objects. */
const FOREIGN = new Set(['extraEnvs', 'vpcCni', 'nodeRef', 'values', 'manifest', 'manifests', 'patches', 'fieldRef']);

const guess = (...to: string[]): ReferenceRule => ({ from: [], paths: [], to });

const GUESSES: readonly { key: RegExp; rule: ReferenceRule }[] = [
  { key: /[sS]ecret(Key)?Refs?$|[sS]ecretName$/, rule: guess(SECRET) },
  { key: /[cC]onfigMap(Key)?Refs?$|[cC]onfigMapName$/, rule: guess(CONFIG_MAP) },
  // Any other counts only if it states its target's kind.
  { key: /Refs?$/, rule: guess() },
];

/** For custom kinds that the table does not know: fields under `spec` whose names follow the API conventions. */
export function guessedReferences(object: KubeObject, directory: Directory): Reference[] {
  if (isBuiltInGroup(object.group) || isInTable(object.groupKind)) return [];
  const references: Reference[] = [];
  const pending: Field[] = [{ path: 'spec', value: object.body.spec ?? null }];
  for (const parent of pending) {
    if (!isMapping(parent.value)) continue;
    for (const [key, value] of Object.entries(parent.value)) {
      if (FOREIGN.has(key)) continue;
      const rule = GUESSES.find((candidate) => candidate.key.test(key))?.rule;
      if (!rule && typeof value !== 'object') continue;
      for (const field of itemsOf(`${parent.path}.${key}`, value)) {
        const reference = rule && readReference(object, field, rule, directory);
        if (reference) references.push({ ...reference, basis: 'guessed', rule: undefined });
        else pending.push(field);
      }
    }
  }
  return references;
}

function itemsOf(path: string, value: Json): Field[] {
  return Array.isArray(value)
    ? value.map((item, index) => ({ path: `${path}[${index}]`, value: item }))
    : [{ path, value }];
}
