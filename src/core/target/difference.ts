import { afterRoundTrip, asV1beta2, isConverted, isConvertible } from '../kube/conversion';
import type { Steps } from '../kube/fieldPath';
import { spellPath } from '../kube/fieldPath';
import { CLUSTER, CONFIG_MAP, SECRET } from '../kube/kinds';
import type { Difference, Manifest } from '../kube/object';
import { type Comparable, comparable } from '../kube/omitted';
import { digestOf, lacksValues } from '../kube/secretValues';
import type { Json, Mapping } from '../util/json';
import { isMapping, merged, sameData, valueAt } from '../util/json';
import type { Prose } from '../util/prose';
import { listed } from '../util/prose';

const MAX_LISTED = 5;
const NO_CONTENT = new Set(['apiVersion', 'kind', 'metadata', 'status']);

/** Go's `omitempty` drops these values. */
function isEmpty(value: Json | undefined): boolean {
  if (typeof value !== 'object' || value === null) return !value;
  return Array.isArray(value) ? value.length === 0 : Object.values(value).every(isEmpty);
}

/** Collects the first few differing paths. `allowsMore` accepts extra items and keys, and collects all paths. */
class Comparison {
  readonly found: Difference = { changed: [], dropped: [] };

  constructor(private readonly allowsMore: boolean) {}

  note(how: 'changed' | 'dropped', steps: Steps): void {
    if (this.allowsMore || this.found[how].length < MAX_LISTED) this.found[how].push(spellPath(steps));
  }

  /** A field that only the copy has is taken for a default. */
  values(original: Json | undefined, copy: Json | undefined, steps: Steps): void {
    if (original === undefined || original === null) return;
    if (copy === undefined || copy === null) {
      if (!isEmpty(original)) this.note('dropped', steps);
    } else if (isMapping(original) && isMapping(copy)) {
      for (const key in original) this.values(original[key], valueAt(copy, key), [...steps, key]);
    } else if (Array.isArray(original) && Array.isArray(copy)) this.lists(original, copy, steps);
    else if (!sameData(original, copy)) this.note('changed', steps);
  }

  private lists(original: Json[], copy: Json[], steps: Steps): void {
    if (copy.length < original.length) this.note('dropped', steps);
    else if (copy.length === original.length)
      for (const [index, item] of original.entries()) this.values(item, copy[index], [...steps, index]);
    else if (!this.allowsMore || !holdsInOrder(original, copy)) this.note('changed', steps);
  }

  /** Data has no defaults, so an empty value or an extra key is a difference too. Values are never recorded. */
  data(original: Manifest, copy: Manifest): void {
    const [keys, held] = [keysOf(original.body.data), keysOf(copy.body.data)];
    const missing = keys.filter((key) => valueAt(copy.body, 'data', key) === undefined);
    for (const key of missing) this.note('dropped', ['data', key]);
    const isChanged = (key: string): boolean =>
      !missing.includes(key) && !sameData(valueAt(original.body, 'data', key), valueAt(copy.body, 'data', key));
    if (!this.allowsMore && held.length + missing.length > keys.length) this.note('changed', ['data']);
    else if (!lacksValues(original) && !lacksValues(copy)) {
      for (const key of keys.filter(isChanged)) this.note('changed', ['data', key]);
    } else if (missing.length === 0) {
      const digest = digestOf(original);
      if (digest !== digestOf(copy)) this.note('changed', ['data']);
      else if (!digest) this.found.unseen = 'values';
    }
  }
}

const keysOf = (data: Json | undefined): string[] => Object.keys(isMapping(data) ? data : {}).sort();

function holdsInOrder(items: readonly Json[], longer: readonly Json[]): boolean {
  let found = 0;
  for (const candidate of longer) {
    const comparison = new Comparison(true);
    comparison.values(items[found], candidate, []);
    if (fieldsIn(comparison.found).length === 0) found++;
  }
  return found >= items.length;
}

/** How the target's copy departs from what would be sent, beyond defaults, the pause and Cluster API's conversion. */
export function differenceOf(sent: Manifest, held: Manifest, allowsMore = false): Difference {
  if (!isConvertible(sent)) return differenceIn(comparable(sent, held), allowsMore);
  if (held.version === 'v1beta2') {
    const { converted, unconverted } = asV1beta2(sent);
    const pair = comparable(converted, held);
    return differenceIn({ ...pair, uncompared: [...unconverted, ...pair.uncompared] }, allowsMore);
  }
  const pair = comparable(sent, held);
  const plain = differenceIn(pair, allowsMore);
  if (fieldsIn(plain).length === 0) return plain;
  // A field that v1beta2 has no place for is lost by design only where the copy has been through v1beta2.
  const [original, copy] = [afterRoundTrip(pair.original, isConverted(held)), afterRoundTrip(pair.copy, false)];
  return differenceIn({ ...pair, original, copy }, allowsMore);
}

function differenceIn({ original, copy, uncompared }: Comparable, allowsMore: boolean): Difference {
  const comparison = new Comparison(allowsMore);
  const { found } = comparison;
  if (uncompared.length > 0) Object.assign(found, { unseen: 'omitted', uncompared: uncompared.slice(0, MAX_LISTED) });
  if (original.isCutDown && copy.knownDifference) return copy.knownDifference;
  if (copy.isCutDown || original.isCutDown || original.version !== copy.version) return { ...found, unseen: 'all' };
  const holdsData = original.groupKind === SECRET || original.groupKind === CONFIG_MAP;
  const body =
    original.groupKind === CLUSTER ? (merged(original.body, { spec: { paused: null } }) as Mapping) : original.body;
  for (const key in body)
    if (!NO_CONTENT.has(key) && !(holdsData && /^(data|stringData)$/.test(key)))
      comparison.values(body[key], copy.body[key], [key]);
  if (holdsData && body.stringData) found.unseen = 'values';
  else if (holdsData) comparison.data(original, copy);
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
