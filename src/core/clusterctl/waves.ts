// `--batch-size`, which stock clusterctl lacks.

export function wavesOf(names: readonly string[], size: number): string[][] {
  const all = [...new Set(names)];
  return Array.from({ length: Math.ceil(all.length / size) }, (_, at) => all.slice(at * size, (at + 1) * size));
}
