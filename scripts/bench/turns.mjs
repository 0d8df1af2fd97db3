/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/**
 * Ours and the baseline take turns, so that a busy spell hits both. The result gives the two medians of any figure.
 * @template {string} Figure
 * @param {number} rounds
 * @param {() => Record<Figure, number> | Promise<Record<Figure, number>>} ours @param {typeof ours} baseline
 * @returns {Promise<(figure: Figure) => [number, number]>}
 */
export async function inTurns(rounds, ours, baseline) {
  /** @type {Record<'ours' | 'baseline', Record<Figure, number>>[]} */
  const all = [];
  for (let round = 0; round < rounds; round++) {
    all.push({ ours: await ours(), baseline: await baseline() });
    console.error(JSON.stringify(all.at(-1), (_, value) => (typeof value === 'number' ? Math.round(value) : value)));
  }
  return (figure) => [median(all.map((one) => one.ours[figure])), median(all.map((one) => one.baseline[figure]))];
}
