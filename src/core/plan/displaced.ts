/**
 * The fewest items that have to move to turn one order into the other: all but a longest common subsequence.
 * Items that only one side has do not count.
 */
export function displaced<T>(before: readonly T[], after: readonly T[]): Set<T> {
  interface Run {
    item: T;
    place: number;
    previous: Run | undefined;
  }
  const places = new Map(after.map((item, place) => [item, place]));
  const moved = new Set<T>();
  // For each length, the increasing subsequence of that length with the lowest end.
  const runs: Run[] = [];
  for (const item of before) {
    const place = places.get(item);
    if (place === undefined) continue;
    moved.add(item);
    let low = 0;
    for (let high = runs.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((runs[middle]?.place ?? 0) < place) low = middle + 1;
      else high = middle;
    }
    runs[low] = { item, place, previous: runs[low - 1] };
  }
  for (let run = runs.at(-1); run; run = run.previous) moved.delete(run.item);
  return moved;
}
