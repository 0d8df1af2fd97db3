export function formatCount(count: number): string {
  return count.toLocaleString('en');
}

export function countOf(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}
