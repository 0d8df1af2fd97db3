/** Byte order, as Go compares strings. `localeCompare` would put `Zed` after `a`. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** A stable sort into a new list, computing each key once. */
export function sortedBy<T>(items: Iterable<T>, keyOf: (item: T) => string): T[] {
  return Array.from(items, (item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ item }) => item);
}

export function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

const SHORT_LIST = 8;

/** Appends an item, and may return a new list. Short lists are copied, since `push` would allocate room for 17. */
export function withItem<T>(list: T[] | undefined, item: T): T[] {
  if (!list) return [item];
  if (list.length < SHORT_LIST) return list.concat([item]);
  list.push(item);
  return list;
}

export type NonEmpty<T> = [T, ...T[]];

export function groupBy<K, V>(items: Iterable<V>, keyOf: (item: V) => K): Map<K, NonEmpty<V>> {
  const groups = new Map<K, NonEmpty<V>>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export function only<T>(items: readonly T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}

export function lazy<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => {
    result ??= { value: compute() };
    return result.value;
  };
}

export function cached<K, V>(
  entries: Pick<Map<K, V>, 'get'> & { set(key: K, value: V): unknown },
  key: K,
  compute: (key: K) => V,
): V {
  let value = entries.get(key);
  if (value === undefined) {
    value = compute(key);
    entries.set(key, value);
  }
  return value;
}
