import type { Steps } from '../kube/fieldPath';
import { spellPath } from '../kube/fieldPath';
import { CLUSTER, CONFIG_MAP, SECRET } from '../kube/kinds';
import type { Difference, Manifest } from '../kube/object';
import { comparable } from '../kube/omitted';
import { digestOf, lacksValues } from '../kube/secretValues';
import type { Json, Mapping } from '../util/json';
import { isMapping, merged, sameData, valueAt } from '../util/json';
import type { Prose } from '../util/prose';
import { listed } from '../util/prose';

const MAX_LISTED = 5;
const NO_CONTENT = new Set(['apiVersion', 'kind', 'metadata', 'status']);

/** Go leaves these out when it writes an object again. */
function isEmpty(value: Json | undefined): boolean {
  if (typeof value !== 'object' || value === null) return !value;
  return Array.isArray(value) ? value.length === 0 : Object.values(value).every(isEmpty);
}

/** Adds each place where the copy does not hold what the original has. What only the copy has is taken for a default. */
function compare(original: Json | undefined, copy: Json | undefined, steps: Steps, found: Difference): void {
  const note = (paths: string[]): void => void (paths.length < MAX_LISTED && paths.push(spellPath(steps)));
  if (original === undefined || original === null) return;
  if (copy === undefined || copy === null) {
    if (!isEmpty(original)) note(found.dropped);
  } else if (isMapping(original) && isMapping(copy)) {
    for (const key in original) compare(original[key], valueAt(copy, key), [...steps, key], found);
  } else if (Array.isArray(original) && Array.isArray(copy) && original.length === copy.length) {
    for (const [index, item] of original.entries()) compare(item, copy[index], [...steps, index], found);
  } else if (!sameData(original, copy)) note(found.changed);
}

const keysOf = (data: Json | undefined): string[] => Object.keys(isMapping(data) ? data : {}).sort();

/** Data has no defaults, so a further key counts too. No value is ever named. */
function compareData(original: Manifest, copy: Manifest, found: Difference): void {
  if (!sameData(keysOf(original.body.data), keysOf(copy.body.data))) found.changed.push('data');
  else if (lacksValues(original) || lacksValues(copy)) {
    const digest = digestOf(original);
    if (digest !== digestOf(copy)) found.changed.push('data');
    else if (!digest) found.unseen = 'values';
  } else if (!sameData(original.body.data ?? {}, copy.body.data ?? {})) found.changed.push('data');
}

/** How the target's copy departs from what would be sent, beyond defaults and the pause. */
export function differenceOf(sent: Manifest, held: Manifest): Difference {
  const { original, copy, uncompared } = comparable(sent, held);
  const found: Difference = { changed: [], dropped: [] };
  if (uncompared.length > 0) Object.assign(found, { unseen: 'omitted', uncompared: uncompared.slice(0, MAX_LISTED) });
  if (original.isCutDown && copy.knownDifference) return copy.knownDifference;
  if (copy.isCutDown || original.isCutDown || original.version !== copy.version) return { ...found, unseen: 'all' };
  const holdsData = original.groupKind === SECRET || original.groupKind === CONFIG_MAP;
  const body =
    original.groupKind === CLUSTER ? (merged(original.body, { spec: { paused: null } }) as Mapping) : original.body;
  for (const key in body)
    if (!NO_CONTENT.has(key) && !(holdsData && /^(data|stringData)$/.test(key)))
      compare(body[key], copy.body[key], [key], found);
  if (holdsData && body.stringData) found.unseen = 'values';
  else if (holdsData) compareData(original, copy, found);
  return found;
}

export const fieldsIn = ({ changed, dropped }: Difference): string[] => [...changed, ...dropped];
export const differs = (original: Manifest, copy: Manifest): boolean =>
  fieldsIn(differenceOf(original, copy)).length > 0;
export const listFields = (paths: readonly string[]): Prose =>
  listed(
    paths.map((code) => ({ code })),
    3,
  );
